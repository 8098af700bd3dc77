"""A log as one seat saw it. The rest of the analysis gets only what this module hands it, so no hidden card."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from engine.cards import Colour
from engine.log import Row, replay
from engine.offers import Offer
from engine.rules import Rules
from engine.sim.knowledge import WAIT, Knowledge, real_options, same_option
from engine.views import SeenEvent, View, redact, view

# A jump that was open for less than this is a race that was lost, and not a choice.
TIME_TO_JUMP_MS: Final = 2000
CALL: Final[Offer] = {"type": "uno"}
_CLOSES_JUMP: Final = frozenset(("played", "drew", "passed", "challenged"))


@dataclass
class Sight:
    """What a seat knows now. It changes as the log is followed."""

    rules: Rules
    seat: int
    view: View
    knowledge: Knowledge
    # The colour on which each seat last drew by its turn, until it shows that colour or gains other cards.
    drew_on: dict[int, Colour] = field(default_factory=dict)
    landed_at: int = 0  # when the top card did, or play last resumed
    moved_for: bool = False  # whether the clock made this seat's last move

    @property
    def in_play(self) -> bool:
        out = (*self.view["left"], *self.view["eliminated"])
        return self.view["phase"] not in ("round_over", "match_over") and self.seat not in out

    def note(self, events: list[SeenEvent], now: View) -> None:
        for event in events:
            self._follow(event, now["now"])
            self.knowledge.note(event)
        if any(event["type"] in _CLOSES_JUMP and event["seat"] == self.seat for event in events):
            self.moved_for = any(event["type"] == "timed_out" for event in events)
        self.view = now

    def _follow(self, event: SeenEvent, at: int) -> None:
        match event["type"]:
            case "round_dealt" | "position_set":
                self.drew_on, self.landed_at, self.moved_for = {}, at, False
            case "resumed":
                self.landed_at = at
            case "hands_moved":
                self.drew_on = {}
            case "played":
                self.landed_at = at
                if self.drew_on.get(event["seat"]) == event["colour"]:
                    del self.drew_on[event["seat"]]
            case "drew" if not event["debt"] and self.view["colour"]:
                self.drew_on[event["seat"]] = self.view["colour"]
            case "drew" | "penalised":
                self.drew_on.pop(event["seat"], None)


class Choice(NamedTuple):
    """One of `real_options`, of which there were several."""

    played: Offer
    sent: Offer  # the same, as the seat put it


class Slip(NamedTuple):
    """Something that cost the seat penalty cards."""

    played: Offer
    best: Offer
    cards: int


class Moment(NamedTuple):
    """One row. `sight` is as it was before the row, until `advance` is called."""

    seq: int
    sight: Sight
    act: Choice | Slip | None
    events: list[SeenEvent]
    after: View

    def advance(self) -> None:
        self.sight.note(self.events, self.after)


def moments(rows: Iterable[Row], seat: int) -> Iterator[Moment]:
    """Every row. Call `advance` on each before taking the next."""
    rows = list(rows)
    sight = None
    for row, (state, _) in zip(rows, replay(rows), strict=True):
        events, after = [redact(event, seat) for event in row.events], view(state, seat)
        own = row.command if row.actor == str(seat) else None
        act = _act(sight, own, events, row.at) if sight and sight.in_play else None
        sight = sight or Sight(state.rules, seat, after, Knowledge(state.rules, seat))
        yield Moment(row.seq, sight, act, events, after)


def _act(sight: Sight, command: dict[str, Any] | None, events: list[SeenEvent], at: int) -> Choice | Slip | None:
    before = sight.view
    for event in events:
        if event["type"] == "penalised" and event["seat"] == sight.seat and event["count"]:
            if event["reason"] == "caught":
                return None if sight.moved_for else Slip(WAIT, CALL, event["count"])
            if event["reason"] == "mistake" and command:
                tried = {name: command[name] for name in ("type", "card")}
                return Slip({**tried, "count": command.get("count", 1)}, WAIT, event["count"])
    options = real_options(before)
    if len(options) < 2:
        return None
    if command and (played := same_option(before, command)):
        return Choice(played, {name: command.get(name, value) for name, value in played.items()})
    closed = any(event["type"] in _CLOSES_JUMP for event in events)
    attending = not before["away"][sight.seat] and at - sight.landed_at >= TIME_TO_JUMP_MS
    return Choice(WAIT, WAIT) if WAIT in options and closed and attending else None
