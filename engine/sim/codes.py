"""Cards, sets of cards and moves as integers.

A card is 13 * its colour + its face, and the two wilds come last. A set of cards has one bit for each.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Final

from engine import cards

FACES: Final = 13
SKIP, REVERSE, DRAW_TWO = 10, 11, 12
WILD, DRAW_FOUR = 52, 53
KINDS: Final = 54
NO_COLOUR: Final = 4
NOBODY: Final = -1

CARDS: Final = (
    *(colour + face for colour in cards.COLOURS for face in (*"0123456789", cards.SKIP, cards.REVERSE, cards.DRAW_TWO)),
    cards.WILD,
    cards.WILD_DRAW_FOUR,
)
NUMBER_OF: Final = {card: number for number, card in enumerate(CARDS)}

# The red cards and the four 0s. Shifted, they give any colour and any face.
REDS: Final = (1 << FACES) - 1
ZEROS: Final = sum(1 << FACES * colour for colour in range(4))
COLOURED: Final = REDS * ZEROS
NUMBERS: Final = ((1 << SKIP) - 1) * ZEROS
ACTIONS: Final = COLOURED - NUMBERS
DRAW_TWOS: Final = ZEROS << DRAW_TWO
WILDS: Final = 1 << WILD | 1 << DRAW_FOUR

PHASES: Final = ("turn", "drawn", "colour", "closing", "round_over")
TURN, DRAWN, COLOUR, CLOSING, OVER = range(5)

# A move's lowest bits are its kind. With `WAIT` a seat lets a jump go by, and with `CLOSE` the closing window ends.
PLAY_ON, LAY, DRAW, PASS, CHALLENGE, NAME, WAIT, CLOSE = range(8)
CARD_AT, COUNT_AT, COLOUR_AT, TARGET_AT = 3, 9, 12, 15
# The top card's twin is laid as a jump-in, unless this is set and it fits.
AS_PLAY: Final = 1 << 19
_PLAIN: Final = {"draw": DRAW, "pass": PASS, "challenge": CHALLENGE, "wait": WAIT}

# What else a seat sees happen, in `Knowledge.seen`.
STARTED, PENALISED, RESHUFFLED, HANDS_MOVED, LEFT = range(8, 13)


def bits_of(some: Iterable[cards.Card]) -> int:
    return sum(1 << NUMBER_OF[card] for card in some)


def colour_number(colour: cards.Colour | None) -> int:
    return NO_COLOUR if colour is None else cards.COLOURS.index(colour)


def move_of(command: Mapping[str, Any]) -> int:
    """An option as a move. The target is kept as its seat + 1, so that 0 is none."""
    if command["type"] in _PLAIN:
        return _PLAIN[command["type"]]
    if command["type"] == "choose_colour":
        return NAME | colour_number(command["colour"]) << COLOUR_AT
    card, as_play = command["card"], bool(command["type"] == "play")
    return (
        LAY
        | NUMBER_OF[card] << CARD_AT
        | int(command.get("count", 1)) << COUNT_AT
        | colour_number(cards.colour_after(card, command.get("colour"))) << COLOUR_AT
        | int(command.get("target", NOBODY)) + 1 << TARGET_AT
        | AS_PLAY * as_play
    )
