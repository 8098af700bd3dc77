from collections import Counter
from random import Random

import numpy as np
import pytest

from engine import PRESETS, redact, replay, view
from engine.bots.table import play_match
from engine.cards import DECK
from engine.decide.opening import position_of
from engine.sim import codes as c
from engine.sim.knowledge import WAIT, Knowledge, real_options, same_option
from engine.sim.rollouts import Position, roll_out
from engine.sim.table import DISCARDS
from tests.engine.chaos import chaotic_match
from tests.sim.given import Round
from tests.sim.stepping import cards_in

PLAYING = c.PHASES[: c.OVER]


def moments(rows, seat):
    knowledge = None
    for state, events in replay(rows):
        knowledge = knowledge or Knowledge(state.rules, seat)
        for event in events:
            knowledge.note(redact(event, seat))
        if state.phase in PLAYING:
            yield state, knowledge


def can_be_matched(cards, hidden):
    """Whether each card can be given a hidden card of its own that it may be."""
    owners = {}

    def place(card, tried):
        for slot, allowed in enumerate(hidden):
            if card in allowed and slot not in tried:
                tried.add(slot)
                if slot not in owners or place(owners[slot], tried):
                    owners[slot] = card
                    return True
        return False

    return len(cards) == len(hidden) and all(place(card, set()) for card in cards)


@pytest.mark.parametrize("seed", range(40))
def test_whatever_happens_the_truth_is_never_ruled_out_and_deals_agree_with_what_was_seen(seed):
    for state, knowledge in moments(chaotic_match(seed).rows, 0):
        assert all(map(can_be_matched, state.hands, knowledge.hands)), state.seq
        if state.seq % 9:
            continue
        seen = view(state, 0)
        position = Position(knowledge, seen, seed)
        for t in position.deal(2):
            hands = [cards_in(t, seat) for seat in range(len(state.hands))]
            pile = [c.CARDS[card] for card in t["pile"][: t["end"]]]
            assert all(map(can_be_matched, hands, knowledge.hands)), state.seq
            assert all(len(set(hand)) <= 1 for hand, called in zip(hands, state.called, strict=True) if called)
            assert sorted(cards_in(t, DISCARDS)) == sorted([*state.discards, state.top])
            assert sorted([card for cards in (*hands, pile, cards_in(t, DISCARDS)) for card in cards]) == list(DECK)
            assert (t["jump_open"], t["empty_draws"]) == (state.jump_open, state.empty_draws)
            assert t["out"] == sum(1 << seat for seat in state.out)
            assert (t["bluff"] >= 0) == (state.bluff is not None) or state.phase == "closing"
        outcomes = position.roll_out([None, *real_options(seen)], 2)
        assert outcomes.points.shape == (1 + len(real_options(seen)), 2, len(state.hands))


def test_cards_that_the_seat_could_not_see_change_nothing():
    def outcomes(theirs, pile, seed=5):
        table = Round({"preset": "classic"}, ["R1 R7 WW G2", theirs], pile)
        knowledge, seen = table.then(0, "play", card="R1").then(1, "play", card="R9").known_to(0)
        return roll_out(knowledge, seen, real_options(seen), seed, 300).points.tolist()

    assert outcomes("R9 B1 B2 B3", "R5 Y1") == outcomes("R9 WD WD GS", "R5 B8 B1")
    assert outcomes("R9 B1 B2 B3", "R5 Y1") != outcomes("R9 B1 B2 B3", "R5 Y1", seed=6)


def test_every_candidate_gets_the_same_deals_whatever_the_others_are():
    knowledge, seen = Round({}, ["R1 R7 G2", "B1 B2 B3"], "R5").known_to(0)
    one, other = real_options(seen)
    together = roll_out(knowledge, seen, [one, other, one], 3, 300)
    assert together.points[0].tolist() == together.points[2].tolist() != together.points[1].tolist()
    assert together.points[1].tolist() == roll_out(knowledge, seen, [other], 3, 300).points[0].tolist()


def test_a_sure_win_is_won_by_the_team_in_every_rollout():
    table = Round({"team_size": 2}, ["G1 G2 G3", "B1 B2", "R7", "Y1 Y2"], "R5")
    table.state = table.state._replace(turn=2)
    knowledge, seen = table.known_to(2)
    outcomes = roll_out(knowledge, seen, real_options(seen), 0, 50)
    assert (outcomes.won.all(), set(outcomes.team.flat)) == (True, {0})
    assert (outcomes.points[..., 0] == outcomes.points[..., 2]).all()
    assert (outcomes.points[..., 0].mean() > 30, outcomes.points[..., 1].any()) == (True, False)


def test_a_forced_draw_proves_that_nothing_fitted_and_a_free_one_makes_it_unlikely():
    def share_with_two_reds(preset):
        table = Round({"preset": preset, "after_draw": "end_turn"}, ["R1 G1 G2", "B2 B3 Y4 Y6 G7 G8"], "R5 B9")
        hands = table.then(0, "play", card="R1").then(1, "draw").dealt_to(1)
        return np.mean([sum(card[0] == "R" for card in hand) > 1 for hand in hands])

    # Of hands dealt blindly, 45% would have two.
    assert share_with_two_reds("party") == 0
    assert 0 < share_with_two_reds("classic") < 0.35


def test_a_seat_is_taken_to_hold_the_colour_that_it_named():
    table = Round({}, ["R1 G1 Y2", "WW B2 B3 Y4"], "R5").then(0, "play", card="R1")
    colours = Counter(card[0] for hand in table.then(1, "play", card="WW", colour="B").dealt_to(1) for card in hand)
    assert colours["B"] > 1.5 * max(colours["R"], colours["G"], colours["Y"])


def test_a_challenge_is_right_in_the_deals_in_which_the_seat_held_the_colour():
    table = Round({"preset": "classic"}, ["R1 G1 Y2", "WD B2 B3 Y4 Y5 Y6"], "R5").then(0, "play", card="R1")
    dealt = Position(*table.then(1, "play", card="WD", colour="B").known_to(0), seed=1).deal(400)
    assert {(t["bluff"], any(card[0] == "R" for card in cards_in(t, 1))) for t in dealt} == {(0, False), (1, True)}


def test_real_options_are_the_moves_that_differ():
    table = Round({}, ["R5 R5 WW", "R5 B1", "WW"], "R5")
    assert [(each["type"], each["count"]) for each in real_options(view(table.state, 0)) if each["card"] == "R5"] == [
        ("jump_in", 1),
        ("jump_in", 2),
    ]
    assert real_options(view(table.state, 1)) == [{"type": "jump_in", "card": "R5", "count": 1}, WAIT]
    assert real_options(view(table.state, 2)) == []
    assert len(real_options(view(table.state._replace(turn=2), 2))) == 1
    sent = {"type": "play", "card": "R5", "colour": "G", "target": 1, "uno": True}
    assert same_option(view(table.state, 0), sent) == {"type": "jump_in", "card": "R5", "count": 1}
    assert same_option(view(table.state, 1), {"type": "play", "card": "B1"}) is None


def test_a_move_that_the_seat_cannot_make_is_refused():
    knowledge, seen = Round({}, ["R1 G2", "B1 B2"], "R5").known_to(0)
    for candidate in ({"type": "play", "card": "G2"}, {"type": "draw"}, {"type": "resign"}, WAIT):
        with pytest.raises(ValueError, match="not a table move"):
            roll_out(knowledge, seen, [candidate], 0, 1)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_round_that_began_from_a_given_position_can_be_rolled_out(preset):
    rules = PRESETS[preset]
    rows, _ = play_match(["strong"] * 3, rules, Random(4), opening={"bell": True})
    for state, _ in list(moments(rows, 0))[::6]:
        opening = {"position": position_of(state), "bell": True}
        branch, _ = play_match(["basic"] * 3, rules, Random(1), opening=opening)
        for now, knowledge in moments(branch[:6], 1):
            seen = view(now, 1)
            assert (roll_out(knowledge, seen, [None, *real_options(seen)], 0, 4).team >= 0).all()
