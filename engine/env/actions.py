"""Every move that a seat could ever make, numbered. The numbers are the same under all rules, and never change."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from engine.cards import CARDS, COLOURS, DECK, Card, Colour, is_wild, number_of
from engine.offers import Offer
from engine.rules import MAX_SEATS


class Action(NamedTuple):
    """A command, or `wait`. Its `target` counts seats clockwise from the one that acts."""

    type: str
    card: Card | None = None
    count: int = 1  # type: ignore[assignment]  # as in `Command`
    colour: Colour | None = None
    target: int | None = None


_OTHERS: Final = range(1, MAX_SEATS)


def _lays(kind: str, on_the_table: int) -> Iterator[Action]:
    for card in sorted(CARDS):
        for count in range(1, DECK.count(card) - on_the_table + 1):
            if is_wild(card):
                yield from (Action(kind, card, count, colour) for colour in COLOURS)
            else:
                yield Action(kind, card, count)
            if number_of(card) == 7:
                yield from (Action(kind, card, count, target=target) for target in _OTHERS)


ACTIONS: Final = (
    *map(Action, ("wait", "draw", "pass", "challenge", "uno")),
    *(Action("choose_colour", colour=colour) for colour in COLOURS),
    *(Action("catch", target=target) for target in _OTHERS),
    *_lays("play", on_the_table=0),
    *_lays("jump_in", on_the_table=1),
)
_NUMBERS: Final = {action: number for number, action in enumerate(ACTIONS)}


def number_for(offer: Offer, seat: int, seats: int) -> int:
    target = (offer["target"] - seat) % seats if "target" in offer else None
    return _NUMBERS[Action(offer["type"], offer.get("card"), offer.get("count", 1), offer.get("colour"), target)]
