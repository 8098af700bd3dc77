"""A round as one small record, which a rollout copies: its rules, its cards and its random numbers."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final

import numpy as np

from engine import cards
from engine.house_rules import last_card
from engine.rules import CHOICES, MAX_SEATS, Rules
from engine.sim.codes import DRAW_FOUR, DRAW_TWO, FACES, NOBODY, NUMBER_OF, WILD, bits_of
from engine.sim.compiling import inner
from engine.sim.machine import ones

# Compiled code sees a record's fields as attributes, which no annotation can say.
Table = Any
Array = np.ndarray[Any, np.dtype[Any]]

# Makes a number 64 bits wide, so that a function is compiled for one type only.
wide: Callable[[Any], int] = np.int64  # type: ignore[assignment]

# Every option is in one of these two.
COVERED: Final = (
    *("hand_size", "scoring", "must_play", "after_draw", "twins", "jump_in", "stacking", "guard_draw_cards"),
    *("challenge", "seven_zero", "starter_wild", "closing_ms", "team_size", "last_card"),
)
IRRELEVANT: Final = {
    **dict.fromkeys(("target", "rounds"), "it ends the match, and a rollout ends with the round"),
    **dict.fromkeys(("catch_window", "uno_penalty", "catch_grace_ms"), "everybody calls in time"),
    "mistake_penalty": "nobody makes a mistake",
    "turn_seconds": "nobody runs out of time",
}
# An option with named values is kept as the value's place among them.
COLLECT, ZERO_SUM = map(CHOICES["scoring"].index, ("collect", "zero_sum"))
END_TURN, UNTIL_PLAYABLE = map(CHOICES["after_draw"].index, ("end_turn", "until_playable"))
NO_STACKING, SAME_KIND, ANY_STACKING = map(CHOICES["stacking"].index, ("none", "same_kind", "any"))
BEFORE_DEALER: Final = CHOICES["starter_wild"].index("before_dealer")

# The columns of a hand. The first four are the sets of cards of which it has at least 1, 2, 3 and 4.
COUNT: Final = 4
# The rest is what everybody has seen of it. MAY has four columns: how many of its cards came after it last drew on
# each colour. LACKED is the set that would have fitted then. LIKED and FLED are the colours that it last went to and
# from, and LIKED_HOW is 1 if it followed that colour, 2 if it changed to it and 3 if it named it.
MAY, LACKED, LIKED, LIKED_HOW, FLED = 5, 9, 10, 11, 12
COLUMNS: Final = 13
# The discards, with the top card, are kept as one more hand.
DISCARDS: Final = MAX_SEATS

DECK: Final = np.array([NUMBER_OF[card] for card in cards.DECK], np.int8)
DECK_SIZE: Final = len(DECK)
_NUMBERS: Final = (
    *COVERED,
    *("seats", "teams", "barred", "out", "dealer"),  # `barred` is a set of cards, and `out` one of seats
    *("top", "colour", "phase", "turn", "direction", "debt", "drawn", "empty_draws", "winner"),
    *("laid_by", "jump_open", "waiting"),  # `waiting` is the set of seats that have let this jump go by
    *("bluff", "covered", "honest_without"),  # a Wild Draw Four on `covered` is a bluff with one of `honest_without`
    *("first", "end"),  # the part of `pile` that is left
)
TABLE: Final = np.dtype(
    [
        *((name, np.int64) for name in _NUMBERS),
        ("seed", np.uint64),
        ("hands", np.int64, (MAX_SEATS + 1, COLUMNS)),
        ("points", np.int16, (MAX_SEATS,)),
        ("pile", np.int8, (DECK_SIZE,)),
    ],
    align=True,
)
# Besides 0 and 1, `bluff` can say that the last play is not open to a challenge, or that it rests on the deal.
NO_BLUFF, UNKNOWN_BLUFF = -1, 2


def new_table(rules: Rules, seats: int, seed: int = 0) -> Array:
    """An array of one table, with no cards yet."""
    tables = np.frombuffer(bytearray(_empty(rules, seats)), TABLE)
    tables["seed"] = seed % 2**64
    return tables


@lru_cache(256)
def _empty(rules: Rules, seats: int) -> bytes:
    tables = np.zeros(1, TABLE)
    for name in COVERED:
        value = getattr(rules, name)
        tables[name] = CHOICES[name].index(value) if name in CHOICES else value
    tables["seats"], tables["teams"], tables["dealer"] = seats, seats // rules.team_size, seats - 1
    tables["barred"] = bits_of(card for card in cards.CARDS if last_card.bars(rules, card))
    tables["direction"], tables["bluff"], tables["laid_by"], tables["winner"] = 1, NO_BLUFF, NOBODY, NOBODY
    return tables.tobytes()


@inner
def below(t: Table, limit: int) -> int:
    """A random number under `limit`, by SplitMix64."""
    t.seed += np.uint64(0x9E3779B97F4A7C15)
    mixed = (t.seed ^ t.seed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return wide(mixed >> np.uint64(33)) * limit >> 31


@inner
def fraction(t: Table) -> float:
    return (below(t, 1 << 30) + 0.5) / (1 << 30)


@inner
def shuffle_pile(t: Table) -> None:
    for last in range(t.end - 1, 0, -1):
        other = below(t, last + 1)
        t.pile[last], t.pile[other] = t.pile[other], t.pile[last]


@inner
def add(t: Table, seat: int, card: int) -> None:
    """This and `remove` leave the hand's COUNT alone, since that is known of hands whose cards are not."""
    hands, bit = t.hands, 1 << card
    hands[seat, 3] |= hands[seat, 2] & bit
    hands[seat, 2] |= hands[seat, 1] & bit
    hands[seat, 1] |= hands[seat, 0] & bit
    hands[seat, 0] |= bit


@inner
def remove(t: Table, seat: int, card: int) -> None:
    hands, others = t.hands, ~(1 << card)
    hands[seat, 0] &= others | hands[seat, 1]
    hands[seat, 1] &= others | hands[seat, 2]
    hands[seat, 2] &= others | hands[seat, 3]
    hands[seat, 3] &= others


@inner
def empty_hand(t: Table, seat: int) -> None:
    hands = t.hands
    hands[seat, 0] = hands[seat, 1] = hands[seat, 2] = hands[seat, 3] = 0


@inner
def copies(t: Table, seat: int, card: int) -> int:
    hands, bit = t.hands, 1 << card
    return ones(
        hands[seat, 0] & bit | (hands[seat, 1] & bit) << 1 | (hands[seat, 2] & bit) << 2 | (hands[seat, 3] & bit) << 3
    )


@inner
def after(t: Table, seat: int, direction: int) -> int:
    """The next seat that is in play."""
    while True:
        seat += direction
        seat = 0 if seat == t.seats else t.seats - 1 if seat < 0 else seat
        if not t.out >> seat & 1:
            return seat


@inner
def draws(card: int) -> int:
    return 4 if card == DRAW_FOUR else 2 if card < WILD and card % FACES == DRAW_TWO else 0
