"""The deck, the deal, the time between rounds, and the ends of a match."""

from collections import Counter

import pytest

from engine import PRESETS, Rules, start, view
from engine.cards import DECK, is_reverse
from engine.decide import MAX_SEQ
from engine.decide.opening import position_of
from tests.engine.notation import Table

SECRET = "ab" * 32


def test_the_deck_is_the_108_cards():
    copies = Counter(DECK)
    assert (len(DECK), len(copies)) == (108, 54)
    assert [copies[card] for card in ("R0", "Y1", "G9", "BS", "RR", "YD", "WW", "WD")] == [1, 2, 2, 2, 2, 2, 4, 4]


@pytest.mark.parametrize(("seats", "hand_size"), [(2, 3), (6, 15), (10, 10)])
def test_every_seat_is_dealt_a_hand_by_the_last_seat(seats, hand_size):
    state, _ = start(Rules(hand_size=hand_size), seats, 0, SECRET)
    assert [len(hand) for hand in state.hands] == [hand_size] * seats
    assert (state.dealer, len(state.pile)) == (seats - 1, 107 - seats * hand_size)


def test_the_deal_moves_clockwise_past_leavers_and_play_starts_clockwise():
    table = Table("G1", "R1", "B9", "B8", turn=1, direction=-1).do("0 resign", "1 play R1", "wait 5000")
    state = table.state
    assert (state.round, state.dealer, len(state.hands[0]), len(state.hands[1])) == (2, 1, 0, 7)
    assert state.direction == (-1 if is_reverse(state.top) else 1)


def test_hands_and_scores_are_shown_for_five_seconds():
    table = Table("R1", "B9").do("0 play R1", "wait 4999", "1 uno -> not_now")
    assert (view(table.state, None)["hands"], view(table.state, None)["points"]) == (((), ("B9",)), (9, 0))
    assert view(table.do("wait 1").state, None)["hands"] is None


def test_the_next_round_is_dealt_once_every_human_is_ready():
    table = Table("R1", "B9", "B8", bots=(2,)).do("0 ready -> not_now", "0 play R1", "0 ready seen=0")
    assert table.do("0 ready -> not_now").state.round == 1
    assert table.do("1 ready").state.round == 2


def test_nobody_waits_for_a_leaver_to_be_ready():
    assert Table("R1", "B9", "B8").do("0 play R1", "0 ready", "1 ready", "2 resign").state.round == 2


def test_a_new_round_makes_a_move_late():
    Table("R1", "B9").do("0 play R1", "wait 5000", "0 draw seen=1 -> too_late", "0 catch @1 seen=1 -> too_late")


def test_paid_mistakes_are_counted_afresh_each_round():
    table = Table("R1", "B9").do("1 jump_in B9")
    assert table.state.mistakes == (0, 1)
    assert table.do("0 play R1", "wait 5000").state.mistakes == (0, 0)


def blocked_after(earlier):
    table = Table("G1", "B9", pile="", totals=[7, 7])
    table.state = table.state._replace(blocked=earlier)
    return table.do("0 draw", "1 draw")


def test_a_blocked_round_is_followed_by_another():
    state = blocked_after(1).do("wait 5000").state
    assert (state.round, state.blocked, state.totals) == (2, 2, (7, 7))


def test_the_third_blocked_round_in_a_row_ends_the_match_even_in_a_tie():
    assert blocked_after(2).events[-1] == {
        "type": "match_ended",
        "reason": "blocked",
        "totals": [7, 7],
        "places": [1, 1],
    }


def test_a_won_round_starts_the_count_of_blocked_rounds_again():
    table = Table("R1", "B9")
    table.state = table.state._replace(blocked=2)
    assert table.do("0 play R1").state.blocked == 0


def test_the_fifty_thousandth_row_ends_the_match_on_its_totals():
    table = Table("G1 G2", "B9 B8", totals=[3, 8])
    table.state = table.state._replace(seq=49_998)
    assert table.do("0 draw").state.status == "running"
    assert (table.do("1 draw").state.seq, table.state.places) == (MAX_SEQ, (2, 1))


def test_a_resignation_that_shuts_the_last_window_comes_after_the_match():
    state = Table("RD", "B9", totals=[499, 0]).do("0 play RD", "0 resign").state
    assert (state.left, state.places) == ((), (1, 2))


def test_a_match_can_open_with_totals():
    assert start(Rules(), 2, 0, SECRET, opening={"totals": [40, 2]})[0].totals == (40, 2)


def test_a_match_can_open_from_another_ones_position():
    first = Table("WD R1 G2", "B9 B8", rules={"preset": "classic"}).do("0 play WD G").state
    second, _ = start(PRESETS["classic"], 2, 0, SECRET, opening={"position": position_of(first)})
    assert position_of(second) == position_of(first)
    assert {"type": "challenge"} in view(second, 1)["options"]
