"""What a client is told of each card in a hand agrees with what happens when it is sent."""

from collections import Counter

import pytest

from engine import Refusal, attempts, decide, legal, read_command
from tests.engine.chaos import chaotic_match
from tests.engine.notation import Table


def seats_in_play():
    for seed in range(0, 40, 2):
        match = chaotic_match(seed)
        for state in match.states[::2]:
            for seat in state.staying:
                yield state, seat, match.shuffler


def test_a_card_has_a_rule_against_it_exactly_when_it_would_not_be_laid():
    rules = Counter()
    for state, seat, shuffler in seats_in_play():
        laying = attempts.to_lay(state, seat)
        assert laying.keys() == set(state.hands[seat])
        for ways, rule in laying.values():
            rules[rule] += 1
            assert ways or rule
            for way in ways[:1] + ways[1:][-1:]:
                outcome = decide(state, read_command(way, seat), state.now, shuffler)
                laid = not isinstance(outcome, Refusal) and any(event["type"] == "played" for event in outcome.events)
                assert laid == (rule is None)
    assert rules.keys() >= {None, "no_match", "stacking", "drawn_card_only", "not_a_twin", "jump_in_off", "paused"}


def test_a_sure_catch_is_never_wrong():
    sure = [(state, target) for state, seat, _ in seats_in_play() for target in attempts.sure_catches(state, seat)]
    assert sure
    assert all(legal.owes_call(state, target) for state, target in sure)


def test_a_catch_on_two_cards_is_a_guess_even_if_they_are_twins():
    table = Table("R1 G2 G2", "R2 B8", "G3 G4 G5 G6 G7").do("0 play R1", "1 play R2")
    assert legal.catchable(table.state) == [0, 1]
    assert [attempts.sure_catches(table.state, seat) for seat in (1, 2)] == [[], [1]]


@pytest.mark.parametrize(
    ("moves", "seat", "card", "rule"),
    [
        ([], 0, "G7", "no_match"),
        ([], 1, "B9", "not_a_twin"),
        (["0 play RD"], 1, "B9", "stacking"),
        (["0 play RD"], 0, "RD", "own_card"),
        (["0 play RD", "1 draw"], 2, "WW", "guard"),
        (["0 play RD", "1 draw"], 0, "RD", "jump_closed"),
        (["0 play RD", "1 draw"], 0, "G7", "not_a_twin"),
        (["server pause"], 0, "RD", "paused"),
    ],
)
def test_the_rule_is_the_one_that_a_refusal_names(moves, seat, card, rule):
    table = Table("RD RD G7", "B9 B8", "WW G4").do(*moves)
    assert attempts.to_lay(table.state, seat)[card].rule == rule


def test_a_card_that_does_not_fit_asks_the_same_questions_as_one_that_does():
    laying = attempts.to_lay(Table("R7 R7 G7 G7 B1", "B9", "B8", rules={"seven_zero": True}).state, 0)
    fitting, misfit = ([(way["count"], way["target"]) for way in laying[card].ways] for card in ("R7", "G7"))
    assert fitting == misfit == [(1, 1), (1, 2), (2, 1), (2, 2)]


def test_forced_play_does_not_show_in_whether_a_draw_may_be_tried():
    for hand in ("R1 G7", "B1 G7"):
        assert [attempts.may_try_draw(Table(hand, "B9 B8").state, seat) for seat in (0, 1)] == [True, False]
