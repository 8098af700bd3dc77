"""The 108 cards. A card is its two-character code, and has no other identity.

Only this module looks inside a code. Everything else asks the questions below.
"""

from typing import Final

Card = str
Colour = str

COLOURS: Final = ("R", "Y", "G", "B")
SKIP: Final = "S"
REVERSE: Final = "R"
DRAW_TWO: Final = "D"
WILD: Final = "WW"
WILD_DRAW_FOUR: Final = "WD"

DECK: Final[tuple[Card, ...]] = tuple(
    sorted([colour + face for colour in COLOURS for face in "0" + "123456789SRD" * 2] + [WILD, WILD_DRAW_FOUR] * 4)
)
CARDS: Final = frozenset(DECK)
OF_COLOUR: Final = {colour: frozenset(card for card in CARDS if card[0] == colour) for colour in COLOURS}


def is_wild(card: Card) -> bool:
    return card[0] == "W"


def is_number(card: Card) -> bool:
    return card[1].isdigit()


def is_action(card: Card) -> bool:
    """Whether it is a Skip, a Reverse or a Draw Two."""
    return not is_wild(card) and not is_number(card)


def is_skip(card: Card) -> bool:
    return card[1] == SKIP


def is_reverse(card: Card) -> bool:
    return card[1] == REVERSE


def is_draw_two(card: Card) -> bool:
    return card[1] == DRAW_TWO and not is_wild(card)


def colour_of(card: Card) -> Colour | None:
    """None for a wild."""
    return None if is_wild(card) else card[0]


def face_of(card: Card) -> str:
    """Its digit or symbol, whatever its colour. A wild's face is its whole code, so it matches no coloured card's."""
    return card if is_wild(card) else card[1]


def number_of(card: Card) -> int | None:
    return int(card[1]) if is_number(card) else None


def colour_after(card: Card, named: Colour | None) -> Colour:
    """The colour in force once it is laid. Only a wild takes the colour that was `named`."""
    return named if named and is_wild(card) else card[0]


def draws(card: Card) -> int:
    """How many cards this one adds to the debt."""
    if card == WILD_DRAW_FOUR:
        return 4
    return 2 if is_draw_two(card) else 0


def value(card: Card) -> int:
    if is_wild(card):
        return 50
    return int(card[1]) if is_number(card) else 20
