"""What seats, the clock and organisers can ask for."""

from typing import Any, Final, NamedTuple

from engine import fields
from engine.cards import COLOURS, Card, Colour
from engine.refusals import Malformed
from engine.rules import MAX_SEATS

SEAT_COMMANDS: Final = (
    "play",
    "jump_in",
    "draw",
    "pass",
    "challenge",
    "choose_colour",
    "uno",
    "catch",
    "ready",
    "resign",
)
NEVER_LATE: Final = ("uno", "ready", "resign")
CLOCK_COMMANDS: Final = ("start", "timeout", "fresh_clock")
ORGANISER_COMMANDS: Final = ("pause", "resume", "add_time", "disqualify", "no_show", "bell", "end")
CLOCK: Final = "clock"
ORGANISER: Final = "organiser"
MAX_ADDED_MS: Final = 7 * 24 * 3600 * 1000

# `not_before` comes with an offered catch, and clients send options back as they got them.
_FIELDS: Final = frozenset(("type", "card", "count", "colour", "target", "uno", "seen", "ms", "not_before"))
_NEEDS: Final = {
    "play": "card",
    "jump_in": "card",
    "choose_colour": "colour",
    "catch": "target",
    "disqualify": "target",
    "no_show": "target",
    "add_time": "ms",
}


class Command(NamedTuple):
    """`seat` is None for the clock and for organisers. A `seen` of None means the latest sequence number."""

    type: str
    seat: int | None = None
    card: Card | None = None
    count: int = 1  # type: ignore[assignment]  # the name that clients use, though tuples have a method `count`
    colour: Colour | None = None
    target: int | None = None
    uno: bool = False
    seen: int | None = None
    ms: int | None = None

    @property
    def actor(self) -> str:
        if self.seat is not None:
            return str(self.seat)
        return CLOCK if self.type in CLOCK_COMMANDS else ORGANISER

    def as_json(self) -> dict[str, Any]:
        """The command as the log keeps it: no seat, which is the row's actor, and no defaults."""
        written: dict[str, Any] = {"type": self.type}
        for name in ("card", "colour", "target", "seen", "ms"):
            if (value := getattr(self, name)) is not None:
                written[name] = value
        if self.count != 1:
            written["count"] = self.count
        if self.uno:
            written["uno"] = True
        return written


def read_command(given: object, seat: int | None) -> Command:
    """Read a seat's command or, with no seat, the clock's or an organiser's. Raises `Malformed`.

    >>> read_command({"type": "play", "card": "WD", "colour": "G"}, seat=2).colour
    'G'
    """
    sent = fields.record(given, "command", _FIELDS).get
    if (kind := sent("type")) is None:
        raise Malformed("type", "missing")
    kind = fields.word(kind, "type", CLOCK_COMMANDS + ORGANISER_COMMANDS if seat is None else SEAT_COMMANDS)
    if kind in _NEEDS and sent(_NEEDS[kind]) is None:
        raise Malformed(_NEEDS[kind], "missing")
    if (ms := sent("ms")) is not None and kind != "add_time":
        raise Malformed("ms", "unknown")
    return Command(
        kind,
        seat,
        None if (card := sent("card")) is None else fields.card(card, "card"),
        1 if (count := sent("count")) is None else fields.number(count, "count", 1, 4),
        None if (colour := sent("colour")) is None else fields.word(colour, "colour", COLOURS),
        None if (target := sent("target")) is None else fields.number(target, "target", 0, MAX_SEATS - 1),
        False if (uno := sent("uno")) is None else fields.flag(uno, "uno"),
        None if (seen := sent("seen")) is None else fields.number(seen, "seen", 0, 2**31 - 1),
        None if ms is None else fields.number(ms, "ms", 1, MAX_ADDED_MS),
    )
