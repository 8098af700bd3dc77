"""What all bots share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random
from typing import ClassVar

from engine.bots.house_sense import sensible
from engine.offers import Offer
from engine.rules import Rules
from engine.views import SeenEvent, View

LAYS = ("play", "jump_in")


class Bot(ABC):
    """A new bot that observes the present round from its deal knows as much as one that sat through the match."""

    always_calls: ClassVar[bool] = True
    # Whether it leaves out the moves that `sensible` does.
    has_sense: ClassVar[bool] = True
    # Whether a choice may wait for something slow to load. A server, with other tables to move for, clears it.
    may_wait = True

    def __init__(self, rules: Rules, seat: int, rng: Random) -> None:
        self.rules = rules
        self.seat = seat
        self.rng = rng

    def observe(self, events: Iterable[SeenEvent]) -> None:
        """Take in events, in order, as `redact` gives them to this seat."""
        return

    def choose(self, view: View) -> Offer | None:
        """One of the view's options, or None to do nothing. Every play carries the UNO call."""
        offered: dict[str, list[Offer]] = {}
        for option in sensible(self.rules, self.seat, view) if self.has_sense else view["options"]:
            offered.setdefault(option["type"], []).append(option)
        if "uno" in offered and view["turn"] != self.seat:
            return offered["uno"][0]
        choice = self.interrupt(view, offered)
        if choice is None and offered.keys() & {"play", "draw", "pass", "choose_colour"}:
            choice = self.move(view, offered)
        return {**choice, "uno": True} if isinstance(choice, dict) and choice.get("type") in LAYS else choice

    def interrupt(self, view: View, offered: dict[str, list[Offer]]) -> Offer | None:
        """A jump-in or a catch, on any seat's turn. `offered` holds the options by type."""
        return None

    @abstractmethod
    def move(self, view: View, offered: dict[str, list[Offer]]) -> Offer:
        """The move on this seat's own turn."""


def draw_or_pass(offered: dict[str, list[Offer]]) -> Offer:
    """The move that lays no card."""
    return (offered.get("draw") or offered["pass"])[0]


def sure_catch(view: View, offered: dict[str, list[Offer]]) -> Offer | None:
    """A catch of a seat with one card, which can't be wrong."""
    return next((catch for catch in offered.get("catch", ()) if view["counts"][catch["target"]] == 1), None)
