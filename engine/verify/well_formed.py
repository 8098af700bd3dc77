"""Whether a row is well formed: after this, nothing in it can make replay fail or loop."""

import re
from collections.abc import Mapping
from typing import Any, Final, TypedDict, get_args, get_type_hints

from engine import fields, rules
from engine.cards import COLOURS
from engine.commands import CLOCK, ORGANISER
from engine.events import FORMAT, Event, MatchStarted, Position
from engine.export import BadLog
from engine.log import Row, deals
from engine.refusals import Malformed
from engine.shapes import MAX_NUMBER, conform
from engine.shuffle import commitment

_SHAPES: Final = {get_args(get_type_hints(shape)["type"])[0]: shape for shape in get_args(Event)}
_A_SEAT: Final = frozenset(("seat", "target", "winner", "dealer", "turn", "laid_by"))
_SOME_SEATS: Final = frozenset(("bots", "left", "skipped", "seats"))
_ONE_A_SEAT: Final = frozenset(("hands", "totals", "points", "places", "timeouts", "away", "called", "exposed"))
_A_CARD: Final = frozenset(("card", "top", "drawn"))
_SOME_CARDS: Final = frozenset(("cards", "pile", "discards", "kept", "hand"))
_RANGES: Final = {
    "count": (1, 4),
    "debt": (0, 10_000),
    "round": (1, 1_000_000),
    "unscored": (1, 1_000_000),
    "deadline": (0, MAX_NUMBER),
}


class _Command(TypedDict):
    command: dict[str, Any]


def first_row(row: Row, secret: str) -> MatchStarted:
    first: Any = row.events[0] if isinstance(row.events, list) and row.events else None
    if not isinstance(first, dict) or first.get("type") != "match_started":
        raise Malformed("match_started", "missing")
    for name, newest in (("format", FORMAT), ("revision", rules.REVISION)):
        if fields.number(first.get(name), name, 1, MAX_NUMBER) > newest:
            raise BadLog("newer", 1, f"{name} {first[name]} > {newest}")
    started = conform(first, MatchStarted, "match_started")
    fields.record(started["rules"], "rules", rules.OPTIONS)
    rules.read_rules(started["rules"], started["seats"])
    if not re.fullmatch("[0-9a-f]{64}", secret) or commitment(secret) != started["commitment"]:
        raise BadLog("secret", 1)
    return started


def check_row(row: Row, seats: int) -> None:
    fields.number(row.seq, "seq", 1, MAX_NUMBER)
    fields.number(row.at, "at", 0, MAX_NUMBER)
    fields.word(row.actor, "actor", (CLOCK, ORGANISER, *map(str, range(seats))))
    conform({"command": row.command}, _Command, "command")
    if not isinstance(row.events, list) or not row.events:
        raise Malformed("events", "bad_value", "[{...}, ...]")
    for index, event in enumerate(row.events):
        kind = event.get("type") if isinstance(event, dict) else None
        if not isinstance(kind, str) or kind not in _SHAPES:
            raise Malformed("type", "bad_value", "the name of an event")
        _check_values(conform(event, _SHAPES[kind], kind), seats)
        opening = row.seq == 1 and index == 1
        if (kind == "match_started" and (row.seq, index) != (1, 0)) or (kind == "position_set" and not opening):
            raise Malformed(kind, "unknown")
        if event["type"] == "position_set":
            _check_position(event["position"], seats)
    if row.seq == 1 and not deals(row.events[1:2]):
        raise Malformed("round_dealt", "missing")


def _check_values(event: Mapping[str, Any], seats: int) -> None:
    for name, value in event.items():
        if value is None:
            continue
        if name in _A_SEAT:
            fields.number(value, name, 0, seats - 1)
        elif name in _RANGES:
            fields.number(value, name, *_RANGES[name])
        elif name in _A_CARD:
            fields.card(value, name)
        elif name == "colour":
            fields.word(value, name, COLOURS)
        elif name == "direction" and value not in (1, -1):
            raise Malformed(name, "bad_value", "1 | -1")
        elif isinstance(value, list):
            _check_list(name, value, seats)


def _check_list(name: str, items: list[Any], seats: int) -> None:
    if name in _ONE_A_SEAT and len(items) != seats:
        raise Malformed(name, "bad_value", f"a list of {seats}")
    if name in _SOME_CARDS:
        fields.cards(items, name)
    elif name == "hands":
        for hand in items:
            fields.cards(hand, name)
    elif name in _SOME_SEATS and (len(set(items)) != len(items) or not set(items) <= set(range(seats))):
        raise Malformed(name, "bad_value", f"different seats, 0..{seats - 1}")
    elif name == "left" and len(items) > seats - 2:
        raise Malformed(name, "bad_value", f"at most {seats - 2} seats")
    elif name == "moves" and not all(len(move) == 2 and set(move) <= set(range(seats)) for move in items):
        raise Malformed(name, "bad_value", "pairs of seats")


def _check_position(position: Position, seats: int) -> None:
    _check_values(position, seats)
    phase, turn = position["phase"], position["turn"]
    eliminated = [seat for group in position.get("eliminated", ()) for seat in group]
    out = [*position["left"], *eliminated]
    _check_list("left", out, seats)
    in_play = phase in ("turn", "drawn", "colour")
    sound = (
        phase != "match_over"
        and (turn is not None) == in_play
        and turn not in out
        and not any(position["hands"][seat] for seat in (position["left"] if phase == "round_over" else out))
        and (position["drawn"] is not None) == (phase == "drawn")
        and (turn is None or position["drawn"] in (None, *position["hands"][turn]))
        and (position["colour"] is not None or phase in ("colour", "round_over"))
        and (position["points"] is not None) == (phase == "round_over")
        and (phase == "round_over" or (position["winner"] is not None) == (phase == "closing"))
    )
    if not sound:
        raise Malformed("position", "bad_value", "one that a round can reach")
