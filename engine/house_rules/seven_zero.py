"""A 7 swaps hands with a chosen seat, and a 0 passes every hand on. A last card moves nothing."""

from engine.cards import Card, number_of
from engine.events import HandsMoved
from engine.rules import Rules
from engine.state import State


def swaps_hands(rules: Rules, card: Card) -> bool:
    return rules.seven_zero and number_of(card) == 7


def passes_hands(rules: Rules, card: Card) -> bool:
    return rules.seven_zero and number_of(card) == 0


def moves_hands(rules: Rules, card: Card) -> bool:
    return swaps_hands(rules, card) or passes_hands(rules, card)


def needs_target(state: State, seat: int, card: Card, count: int) -> bool:
    return swaps_hands(state.rules, card) and len(state.hands[seat]) > count


def targets(state: State, seat: int) -> list[int]:
    return [other for other in state.staying if other != seat]


def target_on_timeout(state: State, seat: int) -> int:
    """The smallest hand, and of equals the nearest in the direction of play."""
    others = [state.after(seat, state.direction, step) for step in range(1, len(state.staying))]
    return min(others, key=lambda other: len(state.hands[other]))


def hands_moved(state: State, seat: int, card: Card, target: int | None) -> HandsMoved | None:
    """What follows from the card that `seat` has just laid."""
    if not state.hands[seat]:
        return None
    if swaps_hands(state.rules, card) and target is not None:
        return {"type": "hands_moved", "seat": seat, "target": target, "moves": [[seat, target], [target, seat]]}
    if passes_hands(state.rules, card):
        moves = [[giver, state.after(giver, state.direction)] for giver in state.staying]
        return {"type": "hands_moved", "seat": seat, "target": None, "moves": moves}
    return None
