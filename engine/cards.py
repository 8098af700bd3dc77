"""The 108 cards. A card is its two-character code, and has no other identity."""

from typing import Final

Card = str
Colour = str

COLOURS: Final = ("R", "Y", "G", "B")
SKIP: Final = "S"
REVERSE: Final = "R"
WILD: Final = "WW"
WILD_DRAW_FOUR: Final = "WD"

DECK: Final[tuple[Card, ...]] = tuple(
    sorted([colour + face for colour in COLOURS for face in "0" + "123456789SRD" * 2] + [WILD, WILD_DRAW_FOUR] * 4)
)
CARDS: Final = frozenset(DECK)
OF_COLOUR: Final = {colour: frozenset(card for card in CARDS if card[0] == colour) for colour in COLOURS}


def is_wild(card: Card) -> bool:
    return card[0] == "W"


def draws(card: Card) -> int:
    """How many cards this one adds to the debt."""
    if card[1] != "D":
        return 0
    return 4 if card == WILD_DRAW_FOUR else 2


def value(card: Card) -> int:
    if is_wild(card):
        return 50
    return int(card[1]) if card[1].isdigit() else 20
