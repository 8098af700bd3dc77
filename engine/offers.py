"""The commands that a seat can send now, none of them a mistake. A view lists them as its `options`."""

from typing import Any

from engine import legal
from engine.cards import COLOURS, Card, is_wild
from engine.house_rules import last_card, seven_zero
from engine.state import State

Offer = dict[str, Any]


def offers(state: State, seat: int) -> list[Offer]:
    """Moves come first and `resign` last. A play may also carry `uno: true`, which is never wrong."""
    phase = state.phase
    if phase == "match_over" or seat in state.left or (state.eliminated and seat in state.out):
        return []
    offered: list[Offer] = []
    if state.paused != "organiser" and not (state.paused and seat in state.bots):
        if state.turn == seat:
            offered = _on_turn(state, seat)
        if state.top in state.hands[seat] and legal.may_jump(state, seat):
            offered += ways_to_lay(state, seat, "jump_in", state.top)
        if phase != "closing" and phase != "round_over":
            offered += _calls(state, seat)
        if state.away[seat] or (phase == "round_over" and seat not in state.ready):
            offered.append({"type": "ready"})
    offered.append({"type": "resign"})
    return offered


def _on_turn(state: State, seat: int) -> list[Offer]:
    if state.phase == "colour":
        return [{"type": "choose_colour", "colour": colour} for colour in COLOURS]
    if state.drawn:
        fits = legal.misfit(state, state.drawn) is None
        return [*(ways_to_lay(state, seat, "play", state.drawn) if fits else ()), {"type": "pass"}]
    offered: list[Offer] = []
    for card in legal.playable(state, seat):
        offered += ways_to_lay(state, seat, "play", card)
    if not (offered and legal.forces_play(state)):
        offered.append({"type": "draw"})
    if state.debt and legal.may_challenge(state):
        offered.append({"type": "challenge"})
    return offered


def ways_to_lay(state: State, seat: int, kind: str, card: Card) -> list[Offer]:
    hand = state.hands[seat]
    most = hand.count(card) if state.rules.twins and not state.drawn else 1
    if most == len(hand) and last_card.bars(state.rules, card):
        most -= 1
    ways: list[Offer] = []
    for count in range(1, most + 1):
        way = {"type": kind, "card": card, "count": count}
        if is_wild(card):
            ways += [{**way, "colour": colour} for colour in COLOURS]
        elif state.rules.seven_zero and seven_zero.needs_target(state, seat, card, count):
            ways += [{**way, "target": target} for target in seven_zero.targets(state, seat)]
        else:
            ways.append(way)
    return ways


def _calls(state: State, seat: int) -> list[Offer]:
    offered: list[Offer] = [{"type": "uno"}] if legal.owes_call(state, seat) else []
    for target in legal.catchable_by(state, seat):
        offered.append({"type": "catch", "target": target, "not_before": legal.grace_ends(state, target)})
    return offered
