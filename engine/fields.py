"""Strict readers for values that come from JSON, where true is not 1 and 2.0 is not 2."""

from collections.abc import Collection
from typing import Any

from engine.cards import CARDS, DECK, Card
from engine.refusals import Malformed


def record(value: object, name: str, known: Collection[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Malformed(name, "bad_value", "{...}")
    for key in value:
        if key not in known:
            raise Malformed(str(key), "unknown")
    return value


def number(value: object, name: str, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise Malformed(name, "bad_value", f"{low}..{high}")
    return value


def flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise Malformed(name, "bad_value", "true | false")
    return value


def word(value: object, name: str, words: Collection[str]) -> str:
    if not isinstance(value, str) or value not in words:
        raise Malformed(name, "bad_value", " | ".join(words))
    return value


def card(value: object, name: str) -> Card:
    if not isinstance(value, str) or value not in CARDS:
        raise Malformed(name, "bad_value", "[RYGB][0-9SRD] | WW | WD")
    return value


def cards(value: object, name: str) -> list[Card]:
    if not isinstance(value, list) or len(value) > len(DECK):
        raise Malformed(name, "bad_value", f'["R1", ...] (0..{len(DECK)})')
    return [card(each, name) for each in value]
