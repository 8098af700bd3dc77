"""Play against bots, on a clock that the test moves."""

import pytest

from engine.decide.clock import DAY_MS
from matches.clubhouse.services.turns import on_turn
from matches.models import Match
from matches.service import lobby, play, sweep
from tests.fixtures.tables import log, move

CHOICE = {"level": "easy", "company": "one", "rounds": 1}


def start(client, **chosen):
    return Match.objects.get(pk=client.post("/play-bots/", chosen).url.split("/")[2])


def waiting_for_the_person(client, time):
    match = start(client, **CHOICE | {"rounds": 3})
    time.sweep_after(60_000)
    while play.state_of(match.id).turn != 0:
        time.sweep_after(5000)
    time.sweep_after(5000)
    match.refresh_from_db()
    return match


@pytest.mark.parametrize(("company", "bots", "team_size"), [("one", 1, 1), ("three", 3, 1), ("partner", 3, 2)])
def test_the_match_is_as_chosen_and_the_choice_is_remembered(client, db, company, bots, team_size):
    match = start(client, level="strong", company=company, rounds=3)
    assert [seat.bot for seat in match.seats.all()] == ["", *["strong"] * bots]
    assert (match.rules["rounds"], match.rules["team_size"], match.public, match.slow) == (3, team_size, False, False)
    page = client.get("/play-bots/").text
    assert all(f'value="{value}" required checked' in page for value in ("strong", company, 3))
    assert match.get_absolute_url() in page


def test_a_request_that_chooses_nothing_gets_a_whole_match_on_the_clock(client, db):
    match = start(client)
    assert [seat.bot for seat in match.seats.all()] == ["", "basic", "basic", "strong"]
    assert (match.rules["rounds"], match.rules["turn_seconds"], match.untimed) == (0, 30, False)


def test_a_bad_choice_makes_no_guest(client, db):
    assert "Choose a level" in client.post("/play-bots/", CHOICE | {"rounds": 99}).text
    assert "sessionid" not in client.cookies


def test_the_match_waits_at_no_cost_to_the_sweep_and_is_abandoned_in_the_end(client, time):
    match = waiting_for_the_person(client, time)
    assert not sweep.due_soon().exists()
    table = client.get(match.get_absolute_url()).text
    assert "The bots wait for you" in table
    assert "slow game" not in table
    assert on_turn([match.host_id]) == {}
    time.sweep_after(DAY_MS - 60_000)
    assert ("clock", "timeout") not in log(match)
    for _ in range(100):
        if (due := Match.objects.get(pk=match.pk).due_at) is not None:
            time.sweep_after(max(0, due - time.now))
    assert play.state_of(match.id).status == "abandoned"


def test_a_rematch_is_untimed_too(client, time):
    match = waiting_for_the_person(client, time)
    move(match, None, "end")
    assert lobby.rematch(match, match.host).untimed
