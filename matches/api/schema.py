"""OpenAPI shapes of what no serializer handles: bodies that the engine checks, and typed values that sockets share."""

import re
from collections.abc import Sequence
from dataclasses import is_dataclass
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints, is_typeddict

from engine.cards import CARDS, COLOURS
from engine.commands import SEAT_COMMANDS
from engine.rules import CHOICES, MAX_SEATS, MIN_SEATS, OPTIONS, PRESETS, RANGES
from engine.views import View
from matches.built_in_bots import BOT_NAMES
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
    return shape | {"nullable": True} | ({"enum": [*shape["enum"], None]} if "enum" in shape else {})


def one_of(words: Any) -> Shape:
    return TEXT | {"enum": list(words)}


def between(low: int, high: int) -> Shape:
    return NUMBER | {"minimum": low, "maximum": high}


def of(hint: Any, **given: Shape) -> Shape:
    """The shape that a type annotation describes. `given` has those of a class's fields that need a finer one."""
    origin, arguments = get_origin(hint), get_args(hint)
    if is_typeddict(hint) or is_dataclass(hint):
        return record({name: given.get(name) or of(field) for name, field in get_type_hints(hint).items()})
    if NoneType in arguments:
        (inner,) = set(arguments) - {NoneType}
        return maybe(of(inner))
    if origin in (list, Sequence):
        return many(of(arguments[0]))
    if origin is Literal:
        return one_of(arguments)
    return {str: TEXT, int: NUMBER, bool: FLAG, float: {"type": "number"}}[hint]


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
    {
        "rules": RULES,
        "bots": many(one_of(BOT_NAMES)),
        "rated": FLAG,
        "public": FLAG,
        "hints": FLAG,
        "hold": FLAG,
        "entropy": ENTROPY,
    },
)
JOIN = record({}, {"invite": TEXT, "entropy": ENTROPY})
MOVE = record({"type": one_of(SEAT_COMMANDS)}, _MOVE | {"not_before": NUMBER})
VIEW = of(View, options=many(MOVE))
EVENT = record({"type": TEXT}) | {
    "additionalProperties": True,
    "description": "Its other fields depend on its type and on the viewer. The engine's documentation lists them.",
}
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


def add_summaries(result: Shape, **context: Any) -> Shape:
    """The API page lists each route with its summary: by default, the first sentence of its docstring."""
    for operations in result["paths"].values():
        for operation in operations.values():
            if "summary" not in operation:
                operation["summary"] = re.split(r"\.(?:\s|$)", operation["description"])[0].replace("`", "")
    return result
