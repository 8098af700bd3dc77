"""Two matches that differ only in cards that a viewer can't see look the same to that viewer."""

import json
from collections import Counter
from itertools import islice
from random import Random

from engine import Refusal, Rules, attempts, decide, read_command, redact, start, view
from engine.house_rules import teams
from tests.engine.chaos import chaotic_match, wild_guess
from tests.engine.notation import Table


def permuted(state, viewer, rng, keep=None):
    """`keep` is a seat and the cards that must stay in its hand, because it is about to lay them."""
    hands = [list(hand) for hand in state.hands]
    hidden = [] if state.points is not None else [seat for seat in range(len(hands)) if seat != viewer]
    kept_by, kept = keep or (None, [])
    for card in kept if kept_by in hidden else ():
        hands[kept_by].remove(card)
    pool = [*state.pile, *(card for seat in hidden for card in hands[seat])]
    rng.shuffle(pool)
    for seat in hidden:
        hands[seat] = [pool.pop() for _ in hands[seat]] + (kept if seat == kept_by else [])
    changes = {"hands": tuple(tuple(sorted(hand)) for hand in hands), "pile": tuple(pool)}
    if state.drawn and state.turn in hidden and state.drawn not in hands[state.turn]:
        changes["drawn"] = rng.choice(hands[state.turn])
    if state.laid_by in hidden and state.bluff is not None:
        changes |= {"bluff": rng.random() < 0.5, "kept": changes["hands"][state.laid_by]}
    return state._replace(**changes)


def discloses(outcome, viewer, command):
    """Whether the rules themselves show this viewer something that was hidden."""
    state, events = outcome
    for event in events:
        kind = event["type"]
        if kind in ("accused", "challenged", "round_ended"):
            return True
        if kind == "hands_moved" and any(taker == viewer for _, taker in event["moves"]):
            return True
        if kind in ("drew", "penalised") and event["seat"] == viewer:
            return True
        if kind == "drew" and state.rules.after_draw == "until_playable":
            return True
    return command.uno and command.seat != viewer


def received(outcome, viewer):
    return json.dumps([view(outcome.state, viewer), [redact(event, viewer) for event in outcome.events]])


def moments():
    for seed in range(0, 120, 2):
        match, rng = chaotic_match(seed), Random(seed)
        for state, row in zip(match.states, match.rows[1:], strict=False):
            yield state, row, rng.choice([None, state.turn, *range(len(state.hands))]), match.shuffler, rng


def test_a_view_does_not_depend_on_hidden_cards():
    for state, _, viewer, _, rng in moments():
        assert json.dumps(view(permuted(state, viewer, rng), viewer)) == json.dumps(view(state, viewer))


def test_a_partners_cards_are_as_hidden_as_any_others():
    compared = 0
    for state, _, viewer, _, rng in moments():
        if viewer is not None and (partners := teams.partners(state.rules, len(state.hands), viewer)):
            twin = permuted(state, viewer, rng)
            compared += any(twin.hands[seat] != state.hands[seat] for seat in partners)
            assert json.dumps(view(twin, viewer)) == json.dumps(view(state, viewer))
    assert compared > 500


def test_what_a_seat_may_try_does_not_depend_on_hidden_cards():
    for state, _, viewer, _, rng in islice(moments(), 0, None, 3):
        if viewer is not None:
            twin = permuted(state, viewer, rng)
            for ask in (attempts.to_lay, attempts.may_try_draw, attempts.sure_catches):
                assert ask(twin, viewer) == ask(state, viewer)


def test_the_answer_to_ones_own_command_does_not_depend_on_hidden_cards():
    compared = Counter()
    for state, row, viewer, shuffler, rng in moments():
        if viewer is not None:
            command = wild_guess(state, viewer, rng)
            one, other = (decide(each, command, row.at, shuffler) for each in (state, permuted(state, viewer, rng)))
            if isinstance(one, Refusal) or isinstance(other, Refusal):
                compared[one.code] += 1
                assert one == other
            elif not discloses(one, viewer, command):
                compared["accepted"] += 1
                assert received(one, viewer) == received(other, viewer)
    assert compared.keys() >= {"accepted", "too_late", "too_early", "not_catchable", "no_match", "not_held"}


def test_what_others_do_does_not_show_hidden_cards():
    compared = Counter()
    for state, row, viewer, shuffler, rng in moments():
        command = read_command(row.command, int(row.actor) if row.actor.isdigit() else None)
        if command.type == "timeout" and state.rules.must_play:
            continue
        laid = [command.card] * command.count if command.type in ("play", "jump_in") else []
        twin = permuted(state, viewer, rng, keep=(command.seat, laid))
        if laid and (twin.drawn == command.card) != (state.drawn == command.card):
            continue
        one, other = (decide(each, command, row.at, shuffler) for each in (state, twin))
        names_colour = command.type == "timeout" and state.phase == "colour"
        if not (isinstance(other, Refusal) or names_colour or discloses(one, viewer, command)):
            compared.update(event["type"] for event in one.events)
            assert received(one, viewer) == received(other, viewer)
    assert compared.keys() >= {"played", "drew", "choice_offered", "mistaken", "penalised", "reshuffled", "left"}


def test_a_deal_shows_only_ones_own_hand():
    state, events = start(Rules(), 3, 0, "ab" * 32)
    public = {"type": "round_dealt", "round": 1, "dealer": 2, "totals": [0, 0, 0], "left": [], "counts": [7, 7, 7]}
    assert redact(events[1], None) == {**public, "hand": None}
    assert redact(events[1], 1) == {**public, "hand": list(state.hands[1])}


def test_nobody_learns_where_a_returned_starter_went():
    event = {"type": "starter_returned", "card": "WD", "place": 17}
    assert redact(event, 0) == {"type": "starter_returned", "card": "WD"}


def test_only_the_challenger_is_shown_the_hand():
    table = Table("WD R1 G2", "B9 B8", "G3 G4", rules={"preset": "classic"}).do("0 play WD G", "1 challenge")
    assert [redact(table.events[0], viewer).get("hand") for viewer in (1, 2, None)] == [["G2", "R1"], None, None]


def test_a_mistaken_card_stays_hidden():
    table = Table("G1 G2", "B9 B8").do("0 play G1")
    assert [redact(table.events[0], viewer).get("card") for viewer in (0, 1, None)] == ["G1", None, None]
