"""The sweep, on a clock that the test moves."""

import pytest
from django.db import OperationalError, connection
from django.urls import reverse

from engine.decide.clock import DAY_MS
from matches import store
from matches.live import for_browsers
from matches.models import Entry, Match
from matches.service import bot_moves, lobby, play, sweep
from matches.store import cache
from tests.fixtures.tables import PLAY, api, dealt, log, move, outcome, player, refusal, rules, url

TURN = 30_000
TIMEOUT, FRESH = ("clock", "timeout"), ("clock", "fresh_clock")
LAST_DRAW_TWO = [["RD"], ["B8", "G7"], ["RD", "B6"]]


@pytest.fixture(autouse=True)
def _a_known_pace(settings):
    settings.UNO_BOT_PACE_MS = 1200


def web_process_beats(time):
    with connection.cursor() as cursor:
        cursor.execute(sweep.mark("served_at"), [time.now])


def reloaded(match):
    return Match.objects.get(id=match.id)


def test_a_timeout_fires_at_its_deadline_and_only_once(time):
    match = dealt()
    time.sweep_after(TURN - 1)
    assert log(match) == []
    time.sweep_after(1)
    time.sweep_after(500)
    assert log(match) == [TIMEOUT]
    assert play.state_of(match.id).turn == 1


def test_a_move_starts_the_next_turns_clock(time):
    match = dealt()
    time.passes(TURN - 1)
    move(match, 0, "play", card="R1")
    time.sweep_after(TURN - 1)
    assert log(match) == [("0", "play")]


def test_one_sweep_settles_more_deadlines_than_fit_a_batch(time, monkeypatch):
    monkeypatch.setattr(sweep, "BATCH", 2)
    matches = [dealt() for _ in range(5)]
    time.sweep_after(TURN)
    assert [log(match) for match in matches] == [[TIMEOUT]] * 5


def test_a_late_command_settles_the_clock_and_is_too_late(time):
    match = dealt()
    time.passes(TURN + 1)
    assert outcome(api(match.users[0]).post(url(match, "commands/"), PLAY)) == (409, "too_late")
    sweep.handle_due()
    assert log(match) == [TIMEOUT]


def test_the_closing_window_shuts_by_itself_and_the_debt_is_drawn(time):
    match = dealt(LAST_DRAW_TWO)
    move(match, 0, "play", card="RD")
    time.sweep_after(1999)
    assert play.state_of(match.id).phase == "closing"
    time.sweep_after(1)
    state = play.state_of(match.id)
    assert (state.phase, len(state.hands[1])) == ("round_over", 4)


def test_a_jump_in_starts_the_closing_window_again(time):
    match = dealt(LAST_DRAW_TWO)
    move(match, 0, "play", card="RD")
    time.passes(1500)
    move(match, 2, "jump_in", card="RD")
    time.sweep_after(1999)
    assert play.state_of(match.id).phase == "closing"


def test_the_next_round_is_dealt_after_five_seconds(time):
    match = dealt([["R1"], ["B8"]])
    move(match, 0, "play", card="R1")
    time.sweep_after(4999)
    assert play.state_of(match.id).round == 1
    time.sweep_after(1)
    assert play.state_of(match.id).round == 2


def deserted(time):
    match = dealt([["B1"], ["B2"]], top="R5")
    for _ in range(6):
        time.sweep_after(reloaded(match).due_at - time.now)
    assert reloaded(match).status == "paused"
    return match


def test_a_match_that_everyone_has_left_pauses_and_is_abandoned_after_a_day(time):
    match = deserted(time)
    time.sweep_after(DAY_MS - 1)
    assert reloaded(match).status == "paused"
    time.sweep_after(1)
    assert (reloaded(match).status, reloaded(match).due_at) == ("abandoned", None)


def test_any_player_can_resume_a_deserted_match(time):
    match = deserted(time)
    api(match.users[1]).post(url(match, "commands/"), {"id": "back", "type": "ready"})
    assert reloaded(match).status == "running"


def test_no_clock_runs_during_an_organisers_pause(time):
    match = dealt(bots={1: "basic"})
    move(match, None, "pause")
    time.sweep_after(2 * DAY_MS)
    assert log(match) == [("organiser", "pause")]


@pytest.mark.parametrize("outage_ms", [TURN - 2000, TURN + 1000, 100 * TURN])
def test_after_an_outage_the_player_gets_a_whole_turn_again(time, outage_ms):
    match = dealt()
    time.is_lost(outage_ms)
    web_process_beats(time)
    sweep.handle_due()
    time.sweep_after(2000)
    assert log(match) == [FRESH]
    assert play.state_of(match.id).deadline >= time.now + TURN - 2000


def test_the_fresh_turn_does_run_out(time):
    match = dealt()
    time.is_lost(2 * TURN)
    web_process_beats(time)
    sweep.handle_due()
    time.sweep_after(TURN)
    assert log(match) == [FRESH, TIMEOUT]


def test_a_move_that_waited_out_an_outage_still_counts(time):
    match = dealt()
    time.is_lost(2 * TURN)
    assert api(match.users[0]).post(url(match, "commands/"), PLAY).json() == {"seq": 3}
    assert log(match) == [FRESH, ("0", "play")]


def test_a_move_counts_when_it_is_the_first_sign_that_an_outage_is_over(time):
    match = dealt()
    time.is_lost(TURN + 1000)
    assert api(match.users[0]).post(url(match, "commands/"), PLAY).json() == {"seq": 3}


def test_no_clock_runs_out_while_no_web_process_is_alive(time):
    match = dealt(turn_seconds=5)
    for _ in range(10):
        time.is_lost(1000)
        sweep.handle_due()
    assert log(match) == []
    web_process_beats(time)
    sweep.handle_due()
    assert log(match) == [FRESH]


def test_an_outage_early_in_a_long_turn_gives_no_more_time(time):
    match = dealt(turn_seconds=3600)
    time.is_lost(10_000)
    web_process_beats(time)
    time.sweep_after(3_590_000)
    assert log(match) == [TIMEOUT]


@pytest.mark.parametrize(("hours_down", "hours_left", "outcome"), [(10, 9, FRESH), (10, 11, TIMEOUT), (20, 1, FRESH)])
def test_a_slow_turn_starts_again_if_less_of_it_is_left_than_an_outage_took(time, hours_down, hours_left, outcome):
    match, hour = dealt(turn_seconds=86_400), DAY_MS // 24
    time.passes((24 - hours_down - hours_left) * hour)
    for lost in (hours_down * hour, 10_000):  # A short restart doesn't make it forget.
        time.is_lost(lost)
        web_process_beats(time)
    time.sweep_after(hours_left * hour - 10_000)
    assert log(match) == [outcome]
    time.sweep_after(DAY_MS)
    assert log(match) == [outcome, TIMEOUT]


def test_a_slow_game_outlasts_its_players_absence(time):
    host = player()
    match = lobby.create(host, 2, rules(turn_seconds=86_400))
    time.sweep_after(2 * DAY_MS)
    lobby.join(match, player())
    time.sweep_after(DAY_MS - 1)
    assert (reloaded(match).status, log(match)) == ("running", [])
    unfilled = lobby.create(host, 2, rules(turn_seconds=86_400))
    time.sweep_after(3 * DAY_MS)
    assert (reloaded(match).status, reloaded(unfilled).status) == ("running", "abandoned")


def break_log(match):
    events = [{"type": "from_the_future", "card": "R1"}]
    Entry.objects.create(match=match, seq=2, at=0, actor="0", command={}, events=events, deals=False)
    Match.objects.filter(id=match.id).update(head=2)


def test_a_match_that_throws_is_set_aside_and_reported_and_the_rest_go_on(time, caplog):
    before, broken, after = dealt(), dealt(), dealt()
    break_log(broken)
    time.sweep_after(TURN)
    time.sweep_after(500)
    assert log(before) == log(after) == [TIMEOUT]
    assert reloaded(broken).fault
    assert [record.match for record in caplog.records if record.levelname == "ERROR"] == [broken.id]


def test_a_match_that_is_set_aside_takes_no_moves_until_it_is_put_back(time):
    match = dealt()
    Match.objects.filter(id=match.id).update(fault="KeyError")
    assert refusal(move, match, 0, "play", card="R1").rule == "set_aside"
    time.sweep_after(10 * TURN)
    Match.objects.filter(id=match.id).update(fault="")
    sweep.handle_due()
    assert log(match) == [FRESH]


def test_a_database_outage_sets_no_match_aside(time, monkeypatch):
    def fail(*arguments):
        raise OperationalError

    match = dealt(bots={0: "basic"})
    monkeypatch.setattr(bot_moves, "next_move", fail)
    with pytest.raises(OperationalError):
        time.sweep_after(2000)
    assert reloaded(match).fault == ""


@pytest.mark.parametrize("name", ["random", "basic", "strong"])
def test_a_bot_moves_at_a_human_pace(time, name):
    match = dealt(bots={0: name}, preset="classic")
    time.sweep_after(1199)
    assert log(match) == []
    time.sweep_after(1)
    assert [actor for actor, _ in log(match)] == ["0"]


def test_a_bots_pace_says_nothing_of_its_hand(time):
    twin, stuck = (
        dealt([["R1", "R2"], ["R5", "R5"]], bots={1: "basic"}),
        dealt([["R1", "R2"], ["B1", "G2"]], bots={1: "basic"}),
    )
    assert reloaded(twin).due_at == reloaded(stuck).due_at


def test_a_bot_beats_the_shortest_clock(time):
    match = dealt(bots={0: "basic"}, turn_seconds=1)
    time.sweep_after(500)
    assert log(match) == [("0", "play")]


def test_a_bot_with_nothing_to_do_waits_for_the_deadline(time):
    match = dealt([["R1", "R2"], ["B1", "G2"]], bots={1: "basic"})
    deadline = time.now + TURN
    time.sweep_after(2000)
    assert (log(match), reloaded(match).due_at) == ([], deadline)


def test_a_bot_leaves_a_person_time_to_call_and_then_catches(time):
    match = dealt([["R1", "R2"], ["B1", "G2"], ["B3", "G4"]], bots={2: "strong"})
    move(match, 0, "play", card="R1")
    time.sweep_after(2199)
    assert log(match) == [("0", "play")]
    time.sweep_after(1)
    assert log(match) == [("0", "play"), ("2", "catch")]


def test_a_bot_is_shown_no_card_that_its_seat_cannot_see(time, monkeypatch):
    shown = []

    class Spy:
        observe = choose = shown.append

    monkeypatch.setattr(bot_moves, "make_bot", lambda *arguments: Spy)
    dealt(bots={0: "basic"})
    time.sweep_after(2000)
    assert "G7" in str(shown)
    assert not [card for card in ("B8", "G9", "Y1") if card in str(shown)]


@pytest.mark.parametrize("paused", [False, True])
def test_a_match_ends_on_its_totals_once_its_last_person_has_left(time, client, paused):
    people = [player(), player()]
    match = lobby.seat_match([*people, "random", "basic"], rules(), opening={"totals": [90, 80, 10, 20]})
    lobby.leave(match, people[0])
    time.sweep_after(0)
    assert reloaded(match).status == "running"
    if paused:
        move(match, None, "pause")
    lobby.leave(match, people[1])
    cache.clear()  # All that is left of a process that died here is the leaver's row.
    bot_moves.move(match.id)
    time.sweep_after(60_000)
    assert log(match)[-2:] == [("1", "resign"), ("organiser", "end")]
    state = play.state_of(match.id)
    assert (state.places, state.totals) == ((4, 3, 2, 1), (90, 80, 10, 20))

    ending = list(store.rows(match.id))[-1].events
    told = [str(for_browsers.additions(state, ending, 0, "ABCD")["sentences"])]
    told += [
        client.get(reverse(f"replays:{page}", args=[match.id])).getvalue().decode() for page in ("match", "transcript")
    ]
    assert [("The last person left" in text, "organiser ended" in text) for text in told] == [(True, False)] * 3
