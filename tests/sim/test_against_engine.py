"""The simulator and the engine play the same rounds side by side, with the same cards drawn."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engine import Command, Refusal, Shuffler, decide, read_command, start, view
from engine.decide import rounds
from engine.decide.draft import Draft
from engine.rules import CHOICES, OPTIONS
from engine.sim import codes as c
from engine.sim import play
from engine.sim.table import COUNT, COVERED, DISCARDS, IRRELEVANT, new_table
from tests.engine.chaos import random_rules
from tests.sim.stepping import cards_in, deal, list_moves, make, mover

ROUNDS = 200


class DrawnFirst(Shuffler):
    """Puts the cards that the simulator drew on top."""

    def __init__(self, drawn):
        self.drawn = drawn

    def shuffle(self, cards, label=None):
        rest, first = list(cards), []
        for card in list(self.drawn):
            if card in rest:
                rest.remove(card)
                self.drawn.remove(card)
                first.append(card)
        return first + rest


def in_hands(t):
    return Counter(card for seat in range(t["seats"]) for card in cards_in(t, seat))


def pile_of(t):
    return [c.CARDS[card] for card in t["pile"][t["first"] : t["end"]]]


def both_dealt(rules, seats, seed):
    tables = new_table(rules, seats, seed)
    deal(tables)
    t = tables[0]
    draft = Draft(start(rules, seats, 0, "00" * 32)[0], 0, None)
    hands = [cards_in(t, seat) for seat in range(seats)]
    rounds.deal_first(draft, [0] * seats, (hands, [c.CARDS[t["top"]], *pile_of(t)]))
    return tables, draft.state.frozen_copy()


def table_moves(state, seat):
    return [each for each in view(state, seat)["options"] if each["type"] not in ("uno", "catch", "ready", "resign")]


def assert_same_moves(tables, state):
    moves, jumpers = np.zeros(play.MOST_MOVES, np.int64), []
    for seat in state.staying:
        offered = {c.move_of(option) & ~c.AS_PLAY for option in table_moves(state, seat)}
        listed = moves[: list_moves(tables, seat, moves)].tolist()
        assert sorted(listed) == sorted(offered if seat == state.turn else {*offered, c.WAIT})
        if offered and seat != state.turn:
            jumpers.append(seat)
    asked = mover(tables)
    if jumpers:
        assert asked != state.turn
    else:
        assert asked == (c.NOBODY if state.turn is None else state.turn) or state.top in state.hands[asked]


def assert_same_table(t, state):
    seats = range(len(state.hands))
    assert [tuple(sorted(cards_in(t, seat))) for seat in seats] == list(state.hands)
    assert t["hands"][seats, COUNT].tolist() == list(map(len, state.hands))
    assert sorted(pile_of(t)) == sorted(state.pile)
    assert sorted(cards_in(t, DISCARDS)) == sorted([*state.discards, state.top])
    assert (c.CARDS[t["top"]], t["colour"]) == (state.top, c.colour_number(state.colour))
    assert (t["direction"], t["debt"]) == (state.direction, state.debt)
    assert c.PHASES[t["phase"]] == state.phase.replace("match", "round")
    assert [None if t[name] == c.NOBODY else t[name] for name in ("turn", "winner")] == [state.turn, state.winner]
    assert t["points"][seats].tolist() == list(state.points or [0] * len(seats))


def step_both(tables, state, seat, option):
    t = tables[0]
    before = in_hands(t) - Counter([option.get("card")] * option.get("count", 0))
    make(tables, seat, c.CLOSE if seat == c.NOBODY else c.move_of(option))
    drawn = sorted((in_hands(t) - before).elements())
    if drawn:
        last = c.CARDS[t["drawn"]]
        drawn.append(drawn.pop(drawn.index(last)))
    shuffler = DrawnFirst(drawn)
    state = state._replace(pile=tuple(shuffler.shuffle(state.pile)))
    sender, now = (None, state.deadline) if seat == c.NOBODY else (seat, state.now)
    outcome = decide(state, read_command(option, sender), now, shuffler)
    assert not isinstance(outcome, Refusal), (option, outcome)
    return outcome


def resign_both(tables, state, seat):
    """The simulator has no resigning, but it must pass over a seat that has gone."""
    state, t = decide(state, Command("resign", seat), state.now, None).state, tables[0]
    t["hands"][seat] = 0
    t["out"] |= 1 << seat
    t["first"], t["end"], t["empty_draws"] = 0, len(state.pile), 0
    t["pile"][: len(state.pile)] = [c.NUMBER_OF[card] for card in state.pile]
    return state


def play_side_by_side(seed):
    """Gives the rules, and all that happened."""
    rng = Random(seed)
    seats = rng.choice([2, 2, 3, 4, 4, 6, 10])
    rules, happened = random_rules(rng, seats), Counter()
    if seed % 3 == 0:
        # Short rounds that can end in a closing window.
        rules = replace(rules, hand_size=3, jump_in=True, closing_ms=2000, last_card="any")
    tables, state = both_dealt(rules, seats, seed)
    # Now and then everybody hoards, so that the pile runs out.
    liking = {"draw": 10_000, "pass": 10_000} if rng.random() < 0.06 else {"draw": 1, "pass": 2}
    while state.points is None and state.seq < 250:
        assert_same_table(tables[0], state)
        assert_same_moves(tables, state)
        if len(state.staying) > rules.team_size + 1 and state.phase == "turn" and rng.random() < 0.01:
            state = resign_both(tables, state, rng.choice([each for each in state.staying if each != state.turn]))
            happened["left"] += 1
            continue
        moves = [(seat, option) for seat in state.staying for option in table_moves(state, seat)]
        if state.phase == "closing":
            moves.append((c.NOBODY, {"type": "timeout"}))
        seat, option = rng.choices(moves, [liking.get(option["type"], 10) for _, option in moves])[0]
        phase = state.phase
        state, events = step_both(tables, state, seat, option)
        for event in events:
            happened.update([event["type"], event.get("reason"), f"jump in {phase}" * event.get("jump", False)])
            happened["blocked"] += event["type"] == "round_ended" and event["winner"] is None
    assert_same_table(tables[0], state)
    return rules, happened


@pytest.fixture(scope="module")
def played():
    return [play_side_by_side(seed) for seed in range(ROUNDS)]


def test_every_option_is_covered_or_listed_as_irrelevant():
    assert sorted([*COVERED, *IRRELEVANT]) == sorted(OPTIONS)


def test_both_agree_at_every_step_with_every_value_of_every_covered_option(played):
    ended = [rules for rules, happened in played if happened["round_ended"]]
    for name in COVERED:
        tried = {getattr(rules, name) for rules in ended}
        assert tried == set(CHOICES[name]) if name in CHOICES else len(tried) > 1, name


def test_the_rounds_reach_the_rare_rulings(played):
    happened = sum((happened for _, happened in played), Counter())
    rare = ["reshuffled", "hands_moved", "bluff", "fair_play", "last_card", "colour_chosen", "blocked", "left"]
    assert [each for each in (*rare, "jump in turn", "jump in closing") if not happened[each]] == []
