import io

import pytest
from rest_framework.test import APIClient

from matches.accounts.services import tokens
from matches.tournaments.models import Tournament
from tests.tournaments.evening import boss, concede, person, start_round, tournament_of

pytestmark = pytest.mark.django_db

ROOT = "/api/v1/tournaments/"


def api_of(user):
    api = APIClient()
    api.default_format = "json"
    api.credentials(**({"HTTP_AUTHORIZATION": f"Token {tokens.issue(user)}"} if user else {}))
    return api


def test_a_tournament_is_run_by_api():
    api = api_of(boss())
    made = api.post(ROOT, {"name": "Cup", "rounds": 1, "table_size": 2, "rules": {"preset": "classic", "target": 50}})
    home = f"{ROOT}{made.json()['id']}/"
    for name in ("ann", "bob"):
        api.post(home + "entrants/", {"username": person(name).username})
    draft = api.post(home + "rounds/").json()
    assert (draft["number"], sorted(draft["tables"][0]["players"])) == (1, ["ann", "bob"])
    started = api.post(home + "rounds/1/start/").json()
    assert api.post(home + "rounds/1/start/").json() == started
    assert api.get(f"/api/v1/matches/{started['tables'][0]['match']}/").json()["status"] == "running"
    assert api.post(home + "rounds/").json()["code"] == "table_live"
    concede(Tournament.objects.get().drawn_rounds.get().tables.all())
    standings = api_of(None).get(home + "standings/").json()["results"]
    winner, loser = draft["tables"][0]["players"]
    assert [(row["username"], row["place"], row["points"]) for row in standings] == [(winner, 1, 1), (loser, 2, 0)]
    assert api.post(home + "orders/", {"type": "finish"}).json()["stage"] == "finished"


@pytest.mark.parametrize("content_type", ["text/csv", "application/x-www-form-urlencoded", "application/octet-stream"])
def test_a_list_is_imported_from_the_body(content_type):
    tournament = tournament_of(0)
    body = "姓名\n张伟\nAda\n".encode("gb18030")
    response = api_of(boss()).post(f"{ROOT}{tournament.pk}/entrants/import/", body, content_type=content_type)
    assert [row["name"] for row in response.json()["results"]] == ["张伟", "Ada"]
    assert tournament.entrants.filter(checked_in=True).count() == 2


def test_a_list_attached_to_a_form_is_read_without_its_wrapping():
    route, api = f"{ROOT}{tournament_of(0).pk}/entrants/import/", api_of(boss())
    assert "attach it" in api.post(route, {"list": "name\nAda\n"}, format="multipart").json()["message"]
    response = api.post(route, {"list": io.BytesIO(b"name\nAda\n")}, format="multipart")
    assert [row["name"] for row in response.json()["results"]] == ["Ada"]


@pytest.mark.parametrize(
    ("query", "body", "status"), [("?preview=true", b"name\nAda\n", 200), ("", b"name\nA\nA", 400)]
)
def test_a_preview_or_a_bad_list_imports_nobody(query, body, status):
    tournament = tournament_of(0)
    response = api_of(boss()).post(f"{ROOT}{tournament.pk}/entrants/import/{query}", body, content_type="text/csv")
    assert (response.status_code, tournament.entrants.count()) == (status, 0)


@pytest.mark.parametrize(("who", "status"), [(None, 401), ("p0", 403)])
def test_players_and_strangers_cannot_act(who, status):
    home, api = f"{ROOT}{tournament_of(2).pk}/", api_of(who and person(who))
    routes = [ROOT, *(home + end for end in ("entrants/", "entrants/import/", "rounds/", "rounds/1/start/", "orders/"))]
    assert {api.post(route, {}).status_code for route in routes} | {api.get(home + "entrants/").status_code} == {status}


def test_only_organisers_see_a_draft():
    tournament = tournament_of(2)
    tournament.organisers.add(helper := person("helper"))
    api_of(helper).post(f"{ROOT}{tournament.pk}/rounds/")
    assert [api_of(user).get(f"{ROOT}{tournament.pk}/rounds/1/").status_code for user in (helper, None)] == [200, 404]


@pytest.mark.parametrize(
    "change",
    [
        {"name": "a\0"},
        {"table_size": 1},
        {"rounds": 10**30},
        {"rules": {"target": 0}},
        {"rules": []},
        {"points": ["nan", 1, 1, 0]},
        {"time_zone": "../UTC"},
        {"starts_at": "9999-12-31T23:59:59-12:00"},
        {"format": "round_robin", "table_size": 4},
    ],
)
def test_bad_settings_are_refused_by_name(change):
    response = api_of(boss()).post(ROOT, {"name": "Cup", **change})
    assert response.status_code == 400
    assert any(name in response.json()["message"] for name in [*change, "target"])


def test_an_order_reaches_its_table():
    tournament = tournament_of(4, table_size=2)
    tables = start_round(tournament)
    api = api_of(boss())
    api.post(f"{ROOT}{tournament.pk}/orders/", {"type": "end", "round": 1, "table": 2, "reason": "Last train"})
    assert [api.get(f"/api/v1/matches/{table.match_id}/").json()["status"] for table in tables] == [
        "running",
        "finished",
    ]
