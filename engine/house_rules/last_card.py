"""Cards that nobody can go out on."""

from engine.cards import Card, is_number, is_wild
from engine.rules import Rules


def bars(rules: Rules, card: Card) -> bool:
    if rules.last_card == "any":
        return False
    return is_wild(card) if rules.last_card == "no_wild" else not is_number(card)
