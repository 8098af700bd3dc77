import pytest

from engine import Command, Malformed, Refusal, Shuffler, decide, read_command
from engine.commands import CLOCK_COMMANDS, ORGANISER_COMMANDS
from tests.engine.notation import Table

HANDS = ("R1 G1", "B9 B8", "G3 G4")


@pytest.mark.parametrize("kind", CLOCK_COMMANDS + ORGANISER_COMMANDS)
def test_a_seat_cannot_send_the_servers_commands(kind):
    with pytest.raises(Malformed):
        read_command({"type": kind}, 0)
    outcome = decide(Table(*HANDS).state, Command(kind, 0), 0, Shuffler("00" * 32))
    assert outcome == Refusal("invalid", "unknown_command")


def test_players_cannot_move_in_an_organisers_pause_or_lift_it():
    table = Table(*HANDS).do("server pause", "0 play R1 -> not_now", "0 ready -> not_now", "server pause -> not_now")
    assert (table.state.status, table.offers(0)) == ("paused", {"resign"})


def test_an_organisers_pause_never_runs_out():
    table = Table(*HANDS).do("server pause", "wait 999999999", "server timeout -> too_early")
    assert table.do("server fresh_clock -> not_now", "server add_time ms=1 -> not_now").state.status == "paused"


def test_a_player_can_resign_in_a_pause():
    table = Table(*HANDS).do("server pause", "0 resign")
    assert (table.state.status, table.state.turn) == ("paused", 1)


def test_resuming_gives_a_whole_turn():
    table = Table(*HANDS).do("server resume -> not_now", "wait 29000", "server pause", "wait 5000", "server resume")
    assert table.state.deadline == 64_000


def test_resuming_a_deserted_table_leaves_it_paused_for_its_players():
    assert Table("G1 G2", "B9 B8").time_out(6).do("server pause", "server resume").state.paused == "absence"


def test_added_time_moves_the_deadline():
    assert Table(*HANDS).do("server add_time ms=15000", "wait 44999").state.turn == 0


@pytest.mark.parametrize(("kind", "reason"), [("disqualify", "disqualified"), ("no_show", "no_show")])
def test_a_removed_seat_is_a_leaver(kind, reason):
    table = Table(*HANDS, totals=[0, 90, 10]).do(f"server {kind} @1")
    assert table.events[0] == {"type": "left", "seat": 1, "reason": reason, "debt": 0}
    table.do(f"server {kind} @1 -> invalid", f"server {kind} @3 -> invalid", "server end")
    assert table.state.places == (2, 3, 1)


def test_the_bell_lets_the_round_finish():
    table = Table("R1", "B9").do("server bell", "server bell -> not_now")
    assert table.state.status == "running"
    assert table.do("0 play R1").state.places == (1, 2)


def test_the_bell_between_rounds_ends_the_match_at_once():
    assert Table("R1", "B9").do("0 play R1", "server bell").events[-1]["reason"] == "bell"


def test_a_tie_for_first_stands_after_the_bell():
    assert Table("R1", "B9", totals=[0, 9]).do("server bell", "0 play R1").state.places == (1, 1)


def test_ending_a_match_scores_no_unfinished_round():
    table = Table(*HANDS, totals=[5, 5, 0]).do("server end", "server end -> not_now", "0 resign -> not_now")
    assert (table.state.totals, table.state.places) == ((5, 5, 0), (1, 1, 3))


def test_ending_a_match_scores_a_round_that_is_closing():
    assert Table("RD", "B9").do("0 play RD", "server end").state.totals == (12, 0)
