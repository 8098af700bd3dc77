"""Who sees what, tried on every route of the app: a new route joins these tests by itself."""

import copy
import re

import pytest
from django.urls import reverse

from engine import replay
from engine.decide.opening import position_of
from engine.shuffle import commitment
from matches.models import Match
from matches.replays.urls import urlpatterns
from tests.replays.logs import play, secret_of
from tests.replays.stored import keep

ROUTES = [f"replays:{route.name}" for route in urlpatterns if "match_id" in route.pattern.converters]
SEATS = ["", "0", "1", "2", "all", "spectator"]


def answers(client, match):
    found = {}
    for route in ROUTES:
        url = reverse(route, args=[match.id])
        for seat in SEATS:
            found[route, seat] = client.get(url, {"seat": seat, "at": 1})
        found[route, "post"] = client.post(url, {"at": 1, "seat": 1}, content_type="application/json")
    return found


def plain(response, match):
    text = response.content.decode().replace(match.id, "ID").replace(match.commitment, "HASH")
    text = re.sub(r'(data-permit="[^:"]+):[^"]+', r"\1:SIGNED", text)  # Its signature covers the second.
    return response.status_code, re.sub(r'(content|value)="\w{64}"', "CSRF", text)


def twins(seated, hidden_from):
    """Two running matches that differ in their secrets, and in every card that `hidden_from` can't see."""
    position = position_of(next(replay(play(moves=1))).state)
    other = copy.deepcopy(position)
    for seat in {0, 1, 2} - {hidden_from}:
        other["hands"][seat], other["pile"] = sorted(other["pile"][-7:]), other["hands"][seat] + other["pile"][:-7]
    made = []
    for seed, each in ((1, position), (2, other)):
        rows = play(seed, opening={"position": each}, moves=1, end=False)
        assert rows[0].events[0]["commitment"] == commitment(secret_of(seed))
        made.append(keep(rows, seated, seed))
    return made


@pytest.mark.parametrize(("name", "seat"), [("ann", 0), ("bob", 1), ("staff", None), (None, None)])
def test_running_matches_that_differ_in_hidden_cards_give_the_same_bytes(visit, seated, name, seat):
    first, second = twins(seated, seat)
    ours, theirs = answers(visit(name), first), answers(visit(name), second)
    assert ours["replays:frames", ""].status_code == ours["replays:viewer", ""].status_code == 200
    for asked, response in ours.items():
        assert response.status_code < 500
        assert plain(response, first) == plain(theirs[asked], second), asked
    assert Match.objects.count() == 2


@pytest.mark.parametrize("name", ["ann", "staff"])
def test_a_running_match_replays_exactly_as_the_table_showed_it(visit, seated, name):
    match = keep(play(rules={"challenge": True, "seven_zero": True}, moves=120, end=False), seated)
    client, url = visit(name), f"/api/v1/matches/{match.id}/"
    frames = client.get(url + "frames/").json()["results"]
    assert [frame["events"] for frame in frames] == [
        row["events"] for row in client.get(url + "events/").json()["results"]
    ]
    for frame in frames[::17]:
        assert frame["view"] == client.get(url, {"at": frame["seq"]}).json()["view"]


def test_staff_who_play_get_no_file_review_or_other_seat_of_their_running_match(visit, people):
    match = keep(play(moves=30, end=False), [people["staff"], people["bob"], "basic"])
    found = answers(visit("staff"), match)
    opened = {asked for asked, response in found.items() if response.status_code == 200}
    assert opened == {(f"replays:{route}", seat) for route in ("viewer", "frames") for seat in ("", "0", "spectator")}
    assert not any(match.secret.encode() in response.content for response in found.values())


@pytest.mark.parametrize(("name", "over"), [("eve", True), (None, True), ("staff", False)])
def test_a_private_match_looks_to_outsiders_like_none(visit, seated, name, over):
    match = keep(play(moves=10, end=over), seated, public=False)
    missing = Match(id="zzzzzzzzzz")
    ours, theirs = answers(visit(name), match), answers(visit(name), missing)
    for asked, response in ours.items():
        assert response.status_code >= 400
        assert plain(response, match) == plain(theirs[asked], missing), asked


@pytest.mark.parametrize("name", ["bob", "staff"])
def test_a_private_match_that_is_over_opens_to_its_players_and_to_staff(visit, private, name):
    for route in ("match", "viewer", "export", "transcript", "review"):
        assert visit(name).get(reverse(f"replays:{route}", args=[private.id])).status_code == 200


def test_a_shared_link_opens_every_page_that_it_leads_to_until_it_is_stopped(visit, private):
    page = visit("ann").post(f"/m/{private.id}/share/", follow=True)
    link = page.context["share_url"]
    outsider = visit()
    shared = outsider.get(link)
    setup = outsider.get(shared.context["viewer_url"]).context["setup"]
    links = [link, shared.context["export_url"], setup["framesUrl"], setup["branchUrl"]]
    assert [outsider.get(each).status_code for each in links] == [200] * 4
    visit("bob").post(f"/m/{private.id}/share/", {"stop": ""})
    assert [outsider.get(each).status_code for each in links] == [404] * 4


def test_only_players_can_share_or_learn_the_key(visit, private):
    url = f"/api/v1/matches/{private.id}/share/"
    key = visit("ann").post(url).json()["share"]
    assert visit("bob").post(url).json()["share"] == key
    assert visit("staff").post(url).status_code == visit("eve").delete(f"{url}?share={key}").status_code == 403
    assert key not in visit("staff").get(f"/m/{private.id}/result/").text


def test_a_running_match_cannot_be_shared(visit, seated):
    match = keep(play(moves=5, end=False), seated, public=False)
    assert visit("ann").post(f"/api/v1/matches/{match.id}/share/").status_code == 409
