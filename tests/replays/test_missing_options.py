"""What was stored before an option existed lacks it. These take options away from what is stored today."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection

from engine import PRESETS
from engine.verify import verify_export
from matches.ladder.services import profiles
from matches.models import Match
from matches.service import lobby
from matches.tables.models import SavedPreset
from matches.tables.rules_form import RulesForm
from matches.tournaments.models import Tournament
from matches.tournaments.services import planning, rounds
from tests.replays.logs import exported, play
from tests.replays.stored import keep
from tests.tournaments.evening import boss, start_round, tournament_of

# A flag, a word and numbers, on which the presets agree.
MISSING = ("seven_zero", "scoring", "hand_size", "target")
CLASSIC = PRESETS["classic"].as_json()


def lacking(rules):
    return {name: value for name, value in rules.items() if name not in MISSING}


def old_rows(rules):
    rows = play(seats=2, rules=rules, moves=6)
    rows[0].events[0]["rules"] = lacking(rows[0].events[0]["rules"])
    return rows


def forget_options(model):
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {model._meta.db_table} SET rules = rules - %s::text[]", [list(MISSING)])
        assert cursor.rowcount


@pytest.fixture
def old(people):
    changes = {"party": {}, "classic": {"preset": "classic"}, "house": {"twins": False}}
    kept = {
        name: keep(old_rows({"turn_seconds": 30, **rules}), [people["ann"], people["bob"]])
        for name, rules in changes.items()
    }
    forget_options(Match)
    return kept


@pytest.mark.parametrize("name", ["party", "classic", "house"])
def test_history_finds_an_old_match_under_its_preset(old, visit, name):
    found = visit().get("/api/v1/players/ann/matches/", {"rules": name}).json()["results"]
    assert [(each["id"], each["rules"].keys()) for each in found] == [(old[name].id, CLASSIC.keys())]


def test_a_stored_value_is_not_hidden_by_the_default(old, people, visit):
    changed = keep(play(seats=2, rules={"seven_zero": True}, moves=2), [people["ann"], "basic"])
    found = visit().get("/api/v1/players/ann/matches/", {"rules": "house"}).json()["results"]
    assert {each["id"]: each["rules"]["seven_zero"] for each in found} == {changed.id: True, old["house"].id: False}


def test_an_old_match_shows_every_option_and_its_preset(old, visit):
    client, match = visit("ann"), old["classic"].id
    table = client.get(f"/api/v1/matches/{match}/").json()["table"]
    assert (table["rules"], table["preset"]) == (CLASSIC, "classic")
    assert client.get(f"/api/v1/matches/{match}/frames/").text.count('"seven_zero":false') == 1
    page = client.get(f"/m/{match}/result/").text
    assert ("Classic" in page, "House rules" in page) == (True, False)


def test_an_old_match_verifies_and_is_exported_as_it_was_logged(old, visit):
    call_command("verify_logs", verbosity=0)
    verified = verify_export(visit("ann").get(f"/api/v1/matches/{old['classic'].id}/export/").content)
    assert verified.verdict.started["rules"] == lacking(CLASSIC)


def test_a_profile_counts_old_matches_as_played_to_500(old, people):
    assert profiles.totals(people["ann"].seats.all())["full_played"] == 3


def test_an_old_upload_reads_as_its_preset(visit):
    file = SimpleUploadedFile("old.jsonl", exported(old_rows({"preset": "classic"})))
    client = visit("ann")
    reply = client.get(client.post("/uploads/", {"file": file}).url.removesuffix("replay/"))
    assert ("Classic" in reply.text, "House rules" in reply.text) == (True, False)


def test_an_old_open_table_is_still_rated(people):
    match = lobby.create(people["ann"], 2, PRESETS["classic"], rated=True)
    forget_options(Match)
    lobby.join(match, people["bob"])
    match.refresh_from_db()
    assert (match.status, match.ladder) == ("running", "classic")


def test_old_saved_rules_fill_the_form(people):
    saved = SavedPreset.objects.create(user=people["ann"], name="Ours", rules=CLASSIC | {"twins": True})
    forget_options(SavedPreset)
    form = RulesForm({"preset": saved.key}, user=people["ann"])
    assert form.is_valid()
    assert form.rules().as_json() == json.loads(form.presets[saved.key].json) == saved.rules


def test_an_old_tournament_keeps_its_draft_and_plays_rated_matches(db, client):
    tournament = tournament_of(2, {"preset": "classic"}, table_size=2, rated=True)
    rounds.draft(tournament, boss())
    forget_options(Tournament)
    assert client.get(f"/api/v1/tournaments/{tournament.pk}/").json()["rules"] == CLASSIC
    planning.change(Tournament(pk=tournament.pk), boss(), {"rules": CLASSIC}, [])
    assert tournament.drawn_rounds.count() == 1
    assert start_round(tournament)[0].match.ladder == "classic"
