"""The shapes of the match routes, for the OpenAPI schema. The engine does the checking."""

from typing import Any

from engine.cards import CARDS, COLOURS
from engine.commands import SEAT_COMMANDS
from engine.rules import CHOICES, MAX_SEATS, MIN_SEATS, OPTIONS, PRESETS, RANGES
from matches.models import BOT_NAMES, Status
from matches.service.incoming import ID_LENGTH

Shape = dict[str, Any]
TEXT: Shape = {"type": "string"}
NUMBER: Shape = {"type": "integer"}
FLAG: Shape = {"type": "boolean"}


def record(required: Shape, optional: Shape | None = None) -> Shape:
    return {"type": "object", "properties": required | (optional or {})} | (
        {"required": list(required)} if required else {}
    )


def many(item: Shape) -> Shape:
    return {"type": "array", "items": item}


def maybe(shape: Shape) -> Shape:
    return shape | {"nullable": True}


def one_of(words: Any) -> Shape:
    return TEXT | {"enum": list(words)}


def between(low: int, high: int) -> Shape:
    return NUMBER | {"minimum": low, "maximum": high}


def listing(item: Shape) -> Shape:
    return record({"results": many(item), "next": maybe(TEXT)})


RULES = record(
    {},
    {"preset": one_of(PRESETS)}
    | {
        name: between(*RANGES[name]) if name in RANGES else one_of(CHOICES[name]) if name in CHOICES else FLAG
        for name in OPTIONS
    },
)
_MOVE = {
    "card": one_of(sorted(CARDS)),
    "count": between(1, 4),
    "colour": one_of(COLOURS),
    "target": between(0, MAX_SEATS - 1),
    "uno": FLAG,
}
COMMAND = record(
    {"id": TEXT | {"minLength": 1, "maxLength": ID_LENGTH}, "seen": NUMBER, "type": one_of(SEAT_COMMANDS)}, _MOVE
)
ENTROPY = TEXT | {"pattern": "^[0-9a-f]{0,64}$"}
NEW_MATCH = record(
    {"seats": between(MIN_SEATS, MAX_SEATS)},
    {"rules": RULES, "bots": many(one_of(BOT_NAMES)), "rated": FLAG, "public": FLAG, "hints": FLAG, "entropy": ENTROPY},
)
JOIN = record({}, {"invite": TEXT, "entropy": ENTROPY})
VIEW = record(
    {
        "seat": maybe(NUMBER),
        "hand": maybe(many(TEXT)),
        "options": many(record({"type": one_of(SEAT_COMMANDS)}, _MOVE | {"not_before": NUMBER})),
        "counts": many(NUMBER),
        "top": TEXT,
        "colour": maybe(TEXT),
        "turn": maybe(NUMBER),
        "direction": NUMBER,
        "debt": NUMBER,
        "phase": TEXT,
        "totals": many(NUMBER),
        "places": maybe(many(NUMBER)),
        "deadline": maybe(NUMBER),
    }
)
PLAYER = record(
    {
        "seat": NUMBER,
        "name": TEXT,
        "username": maybe(TEXT),
        "bot": maybe(TEXT),
        "is_bot": FLAG,
        "is_guest": FLAG,
        "online": FLAG,
    }
)
TABLE = record(
    {
        "size": NUMBER,
        "rules": RULES,
        "players": many(PLAYER),
        "you": maybe(NUMBER),
        "commitment": TEXT,
        "ladder": maybe(TEXT),
    }
)
SUMMARY = record({"id": TEXT, "status": one_of(Status.values), "seq": NUMBER, "size": NUMBER, "players": many(PLAYER)})
MATCH = record(
    {"id": TEXT, "status": one_of(Status.values), "seq": NUMBER, "view": maybe(VIEW), "now": NUMBER, "table": TABLE},
    {"invite": TEXT, "secret": TEXT},
)
EVENT = record({"type": TEXT})
ERROR = record({"code": TEXT, "message": TEXT}, {"rule": TEXT})


def add_errors(result: Shape, **context: Any) -> Shape:
    """Any route can refuse, always in the same shape."""
    result.setdefault("components", {}).setdefault("schemas", {})["Refusal"] = ERROR
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"].setdefault("4XX", {"description": "Refused.", "content": content})
            operation["responses"].setdefault("503", {"description": "The database is down.", "content": content})
    return result
