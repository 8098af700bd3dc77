import time
from datetime import timedelta

import pytest
from django.utils import timezone

from matches.common.errors import Refused
from matches.ladder.models import Rating
from matches.ladder.services import profiles, rating
from matches.models import Entry, Match, Pulse, Seat
from matches.service import play, sweep
from matches.tournaments.models import Round
from matches.tournaments.services import entries, rounds, rulings, timers
from tests.tournaments.evening import boss, concede, let_pass, seated, standings, start_round, tournament_of

pytestmark = pytest.mark.django_db


def after(table, **duration):
    let_pass(**duration)
    timers.tick_all()
    return play.state_of(table.match_id)


def without_seat_one(**settings):
    tournament = tournament_of(3, table_size=3, **settings)
    [table] = start_round(tournament)
    Seat.objects.filter(number=1).update(arrived_at=None)
    return tournament, table


def test_a_no_show_forfeits_after_the_wait_and_the_rest_play_on():
    tournament, table = without_seat_one()
    assert after(table, seconds=280).left == ()
    state = after(table, seconds=20)
    assert (state.left, state.status) == ((1,), "running")
    assert seated(table)[1] not in entries.present(tournament)


def test_nobody_wins_a_table_that_nobody_came_to():
    tournament = tournament_of(3)
    assert after(start_round(tournament, arrive=False)[0], minutes=5).left == ()
    assert list(standings(tournament).values()) == [0, 0, 0]


def test_the_bell_rings_once_at_the_limit_and_the_round_of_cards_goes_on():
    tournament = tournament_of(2, round_minutes=20)
    [table] = start_round(tournament)
    assert not after(table, minutes=19).bell
    state = after(table, minutes=1)
    assert (state.bell, state.status) == (True, "running")
    assert after(table, minutes=1).seq == state.seq


def test_a_pause_stops_the_round_clock_and_the_no_show_wait():
    tournament, table = without_seat_one(round_minutes=20)
    rulings.pause(tournament, boss(), None, "Fire alarm")
    assert after(table, minutes=60).paused == "organiser"
    rulings.resume(tournament, boss(), None, "")
    state = after(table, minutes=4)
    assert (state.paused, state.bell, state.left) == (None, False, ())
    assert after(table, minutes=16).bell


def test_pausing_one_table_leaves_the_others_playing():
    tournament = tournament_of(4, table_size=2)
    tables = start_round(tournament)
    rulings.pause(tournament, boss(), tables[1], "Flat battery")
    assert [play.state_of(table.match_id).status for table in tables] == ["running", "paused"]


def test_added_time_puts_off_the_bell():
    tournament = tournament_of(2, round_minutes=20)
    [table] = start_round(tournament)
    rulings.add_time(tournament, boss(), table, "Slow start", 5)
    assert [after(table, minutes=24).bell, after(table, minutes=1).bell] == [False, True]


def test_with_no_limit_added_time_goes_to_the_turn():
    tournament = tournament_of(2)
    [table] = start_round(tournament)
    before = play.state_of(table.match_id).deadline
    rulings.add_time(tournament, boss(), None, "Pizza", 2)
    assert play.state_of(table.match_id).deadline == before + 120_000


def test_an_outage_costs_no_round_time_and_forfeits_nobody():
    _, table = without_seat_one(round_minutes=20)
    Round.objects.update(ticked_at=timezone.now() - timedelta(minutes=30))
    state = after(table, minutes=30)
    assert (state.bell, state.left) == (False, ())
    assert [after(table, minutes=19).bell, after(table, minutes=1).bell] == [False, True]


def test_a_short_outage_restarts_the_wait_for_no_shows():
    _, table = without_seat_one()
    Pulse.objects.update_or_create(pk=1, defaults={"recovered_at": int(time.time() * 1000) + 1})
    assert after(table, minutes=5).left == ()


def test_no_clock_runs_out_while_no_web_process_is_alive():
    _, table = without_seat_one()
    Pulse.objects.update_or_create(pk=1, defaults={"served_at": int(time.time() * 1000) - 10_000})
    assert after(table, minutes=5).left == ()


def let_the_deadline_pass(table, monkeypatch):
    due = play.state_of(table.match_id).due
    monkeypatch.setattr("matches.common.server_time.now", lambda: due)
    Pulse.objects.all().delete()  # Or the leap in time would count as an outage.
    sweep.handle_due()


def desert(table, monkeypatch):
    while not play.state_of(table.match_id).paused:
        let_the_deadline_pass(table, monkeypatch)


def test_the_bell_ends_a_table_that_everyone_has_left(monkeypatch):
    [table] = start_round(tournament_of(2, round_minutes=20))
    desert(table, monkeypatch)
    assert after(table, minutes=20).status == "finished"


def test_an_abandoned_table_counts_for_nobody_and_frees_the_round(monkeypatch):
    tournament = tournament_of(2)
    [table] = start_round(tournament)
    desert(table, monkeypatch)
    let_the_deadline_pass(table, monkeypatch)
    assert list(standings(tournament).values()) == [0, 0]
    assert rounds.draft(tournament, boss()).number == 2


def test_rounds_advance_by_themselves_to_the_finish():
    tournament = tournament_of(2, rounds=2, auto_advance=True, break_seconds=0)
    start_round(tournament)
    for number in (1, 2):
        rulings.deal(tournament, boss(), None, "")
        concede(tournament.drawn_rounds.get(number=number).tables.all())
        timers.tick_all()
        timers.tick_all()
    tournament.refresh_from_db()
    assert tournament.stage == "finished"


def test_the_next_round_waits_for_the_break():
    tournament = tournament_of(2, auto_advance=True, break_seconds=600)
    concede(start_round(tournament))
    timers.tick_all()
    timers.tick_all()
    assert tournament.drawn_rounds.get().closed_at


def test_a_round_that_the_organiser_drew_waits_for_them():
    tournament = tournament_of(2, auto_advance=True, break_seconds=0)
    concede(start_round(tournament))
    rounds.draft(tournament, boss())
    timers.tick_all()
    assert tournament.drawn_rounds.last().started_at is None


def test_a_disqualified_player_leaves_the_table_and_the_act_is_recorded():
    tournament = tournament_of(3)
    [table] = start_round(tournament)
    culprit = seated(table)[0]
    rulings.disqualify(culprit, boss(), "Peeking")
    assert play.state_of(table.match_id).left == (0,)
    act = tournament.acts.last()
    assert (act.kind, act.by, act.reason, act.entrant, act.table) == ("disqualify", boss(), "Peeking", culprit, table)


def test_the_latest_ruling_stands_and_the_log_is_untouched():
    tournament = tournament_of(2, table_size=2)
    [table] = start_round(tournament)
    concede([table])
    (winner, loser), log = seated(table), list(Entry.objects.values())
    rulings.void(table, boss(), "Disputed")
    assert standings(tournament) == {winner: 0, loser: 0}
    rulings.correct(table, boss(), "Wrong phones", [2, 1], [0, 510])
    assert standings(tournament) == {winner: 0, loser: 1}
    assert list(Entry.objects.values()) == log


def test_a_correction_after_the_finish_moves_the_podium_and_unrates_the_match():
    tournament = tournament_of(2, rated=True)
    [table] = start_round(tournament)
    concede([table])
    rounds.finish(tournament, boss())
    rulings.correct(table, boss(), "Wrong phones", [2, 1], [0, 0])
    assert [entrant.place for entrant in seated(table)] == [2, 1]
    assert Match.objects.get().void_reason == "Wrong phones"


@pytest.mark.parametrize(("reason", "message"), [(" ", "Give a reason"), ("Disputed", "no result yet")])
def test_a_ruling_needs_a_reason_and_a_finished_table(reason, message):
    with pytest.raises(Refused, match=message):
        rulings.void(start_round(tournament_of(2))[0], boss(), reason)


def test_a_table_that_was_set_aside_can_be_ended_and_given_a_result(client):
    tournament = tournament_of(2, table_size=2)
    [table] = start_round(tournament)
    Match.objects.update(fault="KeyError")
    rulings.end(tournament, boss(), None, "It broke")
    assert rounds.draft(tournament, boss()).number == 2
    rulings.correct(table, boss(), "As it stood", [2, 1], [0, 80])
    assert standings(tournament) == dict(zip(seated(table), [0, 1], strict=True))
    assert "As it stood" in client.get(tournament.get_absolute_url() + "rounds/1/").text


def test_a_table_that_nobody_came_to_is_neither_rated_nor_a_win():
    [table] = start_round(tournament_of(2, rated=True), arrive=False)
    after(table, minutes=5)
    assert rating.rate_waiting() == 1
    assert not Rating.objects.exists()
    assert not profiles.results(seated(table)[0].user).exists()


def test_a_void_table_leaves_its_players_profiles():
    tournament = tournament_of(2)
    [table] = start_round(tournament)
    concede([table])
    rounds.record_results(tournament)
    wins = profiles.results(seated(table)[0].user)
    assert wins.count() == 1
    rulings.void(table, boss(), "Wrong player")
    assert wins.count() == 0
