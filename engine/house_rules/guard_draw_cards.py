"""No Wild goes on a draw card, and neither kind of draw card goes on the other."""

from engine.cards import WILD, Card, draws


def bars(card: Card, top: Card) -> bool:
    return bool(draws(top)) and (card == WILD or draws(card) not in (0, draws(top)))
