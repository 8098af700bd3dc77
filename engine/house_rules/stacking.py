"""A debtor passes the debt on by laying another draw card."""

from functools import cache

from engine.cards import CARDS, WILD_DRAW_FOUR, Card, Colour, colour_of, is_draw_two


@cache
def fitting(top: Card, colour: Colour | None, stacking: str) -> frozenset[Card]:
    """Every card that passes a debt on."""
    return frozenset(card for card in CARDS if _stacks(card, top, colour, stacking))


def _stacks(card: Card, top: Card, colour: Colour | None, stacking: str) -> bool:
    if stacking == "none":
        return False
    if card == WILD_DRAW_FOUR:
        return top == WILD_DRAW_FOUR or stacking != "same_kind"
    if top == WILD_DRAW_FOUR:
        return stacking == "any" and is_draw_two(card) and colour_of(card) == colour
    return is_draw_two(card)
