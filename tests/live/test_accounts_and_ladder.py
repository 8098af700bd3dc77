"""What takes real sockets, a real worker and a real log."""

import json

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.fixtures.playing import state_of
from tests.fixtures.site import wait_for


@pytest.fixture(scope="module")
def accounts(live_site):
    return iter(live_site.accounts(*(f"rated{number}" for number in range(6))))


def start_rated(first, second):
    body = {"seats": 2, "rules": {"preset": "party"}, "rated": True}
    match = first.post("matches/", json=body).raise_for_status().json()["id"]
    second.post(f"matches/{match}/join/").raise_for_status()
    wait_for(lambda: state_of(first, match)["status"] == "running", "the deal")
    return match


def ratings(api, *players):
    rows = api.get("ladder/", params={"provisional": "true", "search": "rated"}).json()["results"]
    return [row["rating"] for row in rows if row["username"] in [player.username for player in players]]


def test_the_worker_rates_a_played_match_and_a_rebuild_agrees(live_site, accounts):
    ann, bob = next(accounts), next(accounts)
    api = live_site.api(ann)
    match = start_rated(api, live_site.api(bob))
    api.post(f"matches/{match}/commands/", json={"type": "resign", "id": "r", "seen": 1}).raise_for_status()
    wait_for(lambda: ratings(api, ann), "the rating")
    assert (ratings(api, ann), ratings(api, bob)) == ([1491], [1509])
    live_site.manage("rebuild")
    assert (ratings(api, ann), ratings(api, bob)) == ([1491], [1509])


def test_revoking_a_token_closes_its_socket(live_site, accounts):
    ann, bob = next(accounts), next(accounts)
    match = start_rated(live_site.api(ann), live_site.api(bob))
    with connect(f"{live_site.ws_url}/ws/matches/{match}/", additional_headers=ann.headers, proxy=None) as socket:
        assert json.loads(socket.recv(10))["view"]["seat"] is not None
        live_site.api(ann).delete("tokens/current/").raise_for_status()
        with pytest.raises(ConnectionClosed):
            [socket.recv(10) for _ in range(10)]


def test_deleting_an_account_resigns_its_match_and_leaves_the_log_whole(live_site, accounts):
    ann, bob = next(accounts), next(accounts)
    api = live_site.api(bob)
    match = start_rated(live_site.api(ann), api)
    live_site.shell(
        "from matches.accounts import models\nfrom matches.privacy import services as privacy\n"
        f"privacy.delete_account(models.User.objects.named({ann.username!r}).get())"
    )
    wait_for(lambda: ratings(api, bob) == [1509], "the win")
    assert ann.username not in api.get(f"matches/{match}/export/").raise_for_status().text
