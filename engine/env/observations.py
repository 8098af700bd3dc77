"""What a seat knows, as numbers. It is made from the seat's view and the public events, and from nothing else."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from engine import cards
from engine.cards import COLOURS, DECK, Card, Colour
from engine.views import SeenEvent, View

CARDS: Final = tuple(sorted(cards.CARDS))
PHASES: Final = ("turn", "drawn", "colour", "closing")
_PLACE: Final = {card: place for place, card in enumerate(CARDS)}
_COPIES: Final = [DECK.count(card) for card in CARDS]


class Layout:
    """Each part's slice of an observation, and the most that each number can be. The least is 0."""

    def __init__(self, seats: int) -> None:
        most = {
            "hand": _COPIES,
            "drawn": [1] * len(CARDS),
            "top": [1] * len(CARDS),
            "discards": _COPIES,
            "colour": [1] * len(COLOURS),
            "phase": [1] * len(PHASES),
            "clockwise": [1],
            "debt": [len(DECK)],
            "pile": [len(DECK)],
            "counts": [len(DECK)] * seats,
            "turn": [1] * seats,
            "laid_by": [1] * seats,
            "called": [1] * seats,
            "team": [1] * seats,
            "drew_on": [1] * seats * len(COLOURS),
        }
        ends = accumulate(map(len, most.values()))
        self.parts = {name: slice(end - len(most[name]), end) for name, end in zip(most, ends, strict=True)}
        self.most = np.array([each for part in most.values() for each in part], np.float32)


class Onlooker:
    """What anybody who has watched the round remembers."""

    def __init__(self) -> None:
        self.laid: list[Card] = []  # since the last reshuffle, the top card last
        self.laid_by: int | None = None
        self.colour: Colour | None = None
        self.drew_on: dict[int, Colour | None] = {}

    def watch(self, events: Iterable[SeenEvent]) -> None:
        for event in events:
            self.colour = event.get("colour", self.colour)
            match event["type"]:
                case "starter_turned":
                    self.laid = [event["card"]]
                case "played":
                    self.laid += [event["card"]] * event["count"]
                    self.laid_by = event["seat"]
                case "reshuffled":
                    del self.laid[:-1]
                case "drew" if not event["debt"]:
                    self.drew_on[event["seat"]] = self.colour
                case "hands_moved":
                    self.drew_on |= {taker: self.drew_on.get(giver) for giver, taker in event["moves"]}


def encode(layout: Layout, seat: int, view: View, onlooker: Onlooker) -> NDArray[np.float32]:
    seats, teams = len(view["counts"]), view["teams"]
    around = [(seat + step) % seats for step in range(seats)]
    numbers = np.zeros_like(layout.most)
    held = {"hand": view["hand"], "drawn": [view["drawn"]], "top": [view["top"]], "discards": onlooker.laid[:-1]}
    for name, some in held.items():
        places = [_PLACE[card] for card in some or () if card]
        numbers[layout.parts[name]] = np.bincount(places, minlength=len(CARDS)) if places else 0
    rest: dict[str, Any] = {
        "colour": [colour == view["colour"] for colour in COLOURS],
        "phase": [phase == view["phase"] for phase in PHASES],
        "clockwise": view["direction"] == 1,
        "debt": view["debt"],
        "pile": view["pile"],
        "counts": [view["counts"][each] for each in around],
        "turn": [each == view["turn"] for each in around],
        "laid_by": [each == onlooker.laid_by for each in around],
        "called": [view["called"][each] for each in around],
        "team": [teams[each] == teams[seat] if teams else each == seat for each in around],
        "drew_on": [onlooker.drew_on.get(each) == colour for each in around for colour in COLOURS],
    }
    for name, values in rest.items():
        numbers[layout.parts[name]] = values
    return numbers
