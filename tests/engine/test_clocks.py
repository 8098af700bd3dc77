"""Away seats, pauses and abandonment."""

from engine import Command, Shuffler, decide, view
from tests.engine.notation import Table

DAY = 24 * 3600 * 1000
# Nothing that is held or drawn fits a red five, so every timeout is a draw.
STUCK = ("G1 G2", "B9 B8")


def seat_zero_away(**case):
    table = Table(*STUCK, **case)
    for _ in range(3):
        table.time_out().do("1 draw")
    return table


def test_a_timeout_before_the_deadline_is_refused():
    Table(*STUCK).do("wait 29999", "server timeout -> too_early")


def test_the_third_timeout_in_a_row_makes_a_seat_away():
    table = Table(*STUCK).time_out().do("1 draw").time_out().do("1 draw")
    assert table.state.away == (False, False)
    assert table.time_out().state.away == (True, False)


def test_acting_starts_the_count_of_timeouts_again():
    table = Table(*STUCK).time_out().do("1 draw").time_out().do("1 draw", "0 draw", "1 draw").time_out()
    assert (table.state.timeouts, table.state.away) == ((1, 0), (False, False))


def test_an_away_seat_is_moved_for_after_a_second_or_two():
    table = seat_zero_away()
    assert 1000 <= table.state.deadline - table.now <= 2000


def test_an_away_seat_that_comes_back_gets_a_whole_turn():
    table = seat_zero_away().do("0 ready")
    assert (table.state.away, table.state.deadline - table.now) == ((False, False), 30_000)


def test_a_refused_command_does_not_bring_a_seat_back():
    assert seat_zero_away().do("0 pass -> not_now").state.away[0]


def test_a_seat_stays_away_into_the_next_round():
    table = Table("G1 G2", "R1", top="R5")
    table.state = table.state._replace(away=(True, False), timeouts=(3, 0), turn=1)
    assert table.do("1 play R1", "wait 5000").state.away == (True, False)


def test_the_match_pauses_when_every_human_is_away():
    table = Table(*STUCK).time_out(5)
    assert table.state.status == "running"
    assert table.time_out().state.status == "paused"
    assert view(table.state, None)["deadline"] is None


def test_bots_neither_prevent_a_pause_nor_move_in_it():
    table = Table(*STUCK, bots=(1,)).time_out().do("1 draw").time_out().do("1 draw").time_out()
    assert table.do("1 draw -> not_now").state.status == "paused"
    assert table.offers(1) == {"resign"}


def test_a_table_of_bots_never_pauses():
    assert Table(*STUCK, bots=(0, 1)).time_out(8).state.status == "running"


def test_any_human_resumes_a_paused_match():
    table = Table(*STUCK).time_out(6).do("wait 60000", "1 ready")
    assert (table.state.status, table.state.away) == ("running", (True, False))
    assert table.state.deadline > table.now


def test_a_move_resumes_a_paused_match():
    assert Table(*STUCK).time_out(6).do("0 draw").state.status == "running"


def test_a_pause_in_the_closing_window_can_be_lifted():
    table = Table("RD", "B9 B8", bots=(1,))
    table.state = table.state._replace(timeouts=(2, 0))
    assert (table.time_out().state.status, table.state.phase) == ("paused", "closing")
    assert table.do("0 ready", "wait 2000").state.phase == "round_over"


def test_the_last_present_human_leaving_pauses_the_match():
    table = Table(*STUCK, "G3 G4", bots=(2,))
    table.state = table.state._replace(away=(True, False, False), timeouts=(3, 0, 0))
    assert table.do("1 resign").state.status == "paused"


def test_a_day_of_pause_abandons_the_match_with_no_result():
    table = Table(*STUCK).time_out(6).do(f"wait {DAY - 1}")
    assert table.state.status == "paused"
    table.do("wait 1", "0 ready -> not_now")
    assert (table.state.status, table.state.places, table.state.due) == ("abandoned", None, None)


def test_a_turn_longer_than_a_day_delays_abandonment():
    table = Table(*STUCK, rules={"turn_seconds": 3 * DAY // 1000}).time_out(6)
    assert table.state.due - table.now == 3 * DAY


def test_a_fresh_clock_gives_a_whole_turn_and_voids_no_move():
    table = Table(*STUCK).do("wait 20000", "server fresh_clock")
    assert table.state.deadline == 50_000
    table.do("0 draw seen=0")


def test_a_fresh_clock_takes_no_added_time_away():
    assert Table(*STUCK).do("server add_time ms=600000", "server fresh_clock").state.deadline == 630_000


def test_time_never_runs_backwards():
    state = Table(*STUCK).do("wait 500", "0 draw").state
    assert decide(state, Command("draw", 1), 100, Shuffler("00" * 32)).state.now == 500
