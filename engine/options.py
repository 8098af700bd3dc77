"""The commands that a seat can send now, none of them a mistake."""

from typing import Any

from engine import legal
from engine.cards import COLOURS, Card, is_wild
from engine.state import State

Option = dict[str, Any]


def options(state: State, seat: int) -> list[Option]:
    """Moves come first and `resign` last. A play may also carry `uno: true`, which is never wrong."""
    phase = state.phase
    if phase == "match_over" or seat in state.left:
        return []
    offered: list[Option] = []
    if state.paused != "organiser" and not (state.paused and seat in state.bots):
        if state.turn == seat:
            offered = _on_turn(state, seat)
        if state.top in state.hands[seat] and legal.may_jump(state, seat):
            offered += _ways_to_lay(state, seat, "jump_in", state.top)
        if phase != "closing" and phase != "round_over":
            offered += _calls(state, seat)
        if state.away[seat] or (phase == "round_over" and seat not in state.ready):
            offered.append({"type": "ready"})
    offered.append({"type": "resign"})
    return offered


def _on_turn(state: State, seat: int) -> list[Option]:
    if state.phase == "colour":
        return [{"type": "choose_colour", "colour": colour} for colour in COLOURS]
    if state.drawn:
        fits = legal.misfit(state, state.drawn) is None
        return [*(_ways_to_lay(state, seat, "play", state.drawn) if fits else ()), {"type": "pass"}]
    offered: list[Option] = []
    for card in legal.playable(state, seat):
        offered += _ways_to_lay(state, seat, "play", card)
    if not (offered and legal.forces_play(state)):
        offered.append({"type": "draw"})
    if state.debt and legal.may_challenge(state):
        offered.append({"type": "challenge"})
    return offered


def _ways_to_lay(state: State, seat: int, kind: str, card: Card) -> list[Option]:
    most = state.hands[seat].count(card) if state.rules.twins and not state.drawn else 1
    if most == 1 and card[0] != "W" and not state.rules.seven_zero:
        # Nearly every card, in every view that the server sends.
        return [{"type": kind, "card": card, "count": 1}]
    ways: list[Option] = []
    for count in range(1, most + 1):
        if is_wild(card):
            for colour in COLOURS:
                ways.append({"type": kind, "card": card, "count": count, "colour": colour})
        elif legal.swaps_hands(state, seat, card, count):
            ways += _swaps(state, seat, {"type": kind, "card": card, "count": count})
        else:
            ways.append({"type": kind, "card": card, "count": count})
    return ways


def _swaps(state: State, seat: int, way: Option) -> list[Option]:
    return [{**way, "target": other} for other in state.staying if other != seat]


def _calls(state: State, seat: int) -> list[Option]:
    offered: list[Option] = [{"type": "uno"}] if legal.owes_call(state, seat) else []
    for target in legal.catchable(state):
        if target != seat:
            offered.append({"type": "catch", "target": target, "not_before": legal.grace_ends(state, target)})
    return offered
