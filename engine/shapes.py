"""Holds JSON from outside to the engine's own type annotations, so that no shape is described twice."""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints, is_typeddict

from engine.refusals import Malformed

T = TypeVar("T")
Check = Callable[[Any, str], None]

# Late in the year 9999, in milliseconds: every time can be shown as a date, and every number fits JavaScript's.
MAX_NUMBER = 253_000_000_000_000
MAX_ITEMS = 108
MAX_TEXT = 100


def conform(value: object, shape: type[T], name: str) -> T:
    """`value`, if it has exactly the fields and types of `shape`. Raises `Malformed`."""
    _checker(cast(Any, shape))(value, name)
    return cast(T, value)


@cache
def _checker(shape: Any) -> Check:
    origin, arguments = get_origin(shape), get_args(shape)
    if is_typeddict(shape):
        return _record({name: _checker(hint) for name, hint in get_type_hints(shape).items()}, shape.__optional_keys__)
    if origin is list:
        return _list(_checker(arguments[0]))
    if origin in (Union, UnionType):
        (inner,) = (_checker(each) for each in arguments if each is not NoneType)
        return lambda value, name: None if value is None else inner(value, name)
    if origin is Literal:
        return _plain(lambda value: value in arguments, " | ".join(arguments))
    if origin is dict:
        return _plain(_is_flat, "{...}")
    return {
        int: _plain(lambda value: type(value) is int and abs(value) <= MAX_NUMBER, "a whole number"),
        bool: _plain(lambda value: type(value) is bool, "true | false"),
        str: _plain(_is_text, f"text of up to {MAX_TEXT} characters"),
    }[shape]


def _is_text(value: object) -> bool:
    if type(value) is not str or len(value) > MAX_TEXT or "\0" in value:
        return False
    return value.isascii() or not any("\ud800" <= each <= "\udfff" for each in value)


def _is_flat(value: object) -> bool:
    return type(value) is dict and all(
        _is_text(key) and (item is None or isinstance(item, int) or _is_text(item)) for key, item in value.items()
    )


def _plain(fits: Callable[[Any], bool], allowed: str) -> Check:
    def check(value: object, name: str) -> None:
        if not fits(value):
            raise Malformed(name, "bad_value", allowed)

    return check


def _list(each: Check) -> Check:
    def check(value: object, name: str) -> None:
        if type(value) is not list or len(value) > MAX_ITEMS:
            raise Malformed(name, "bad_value", f"[...] (0..{MAX_ITEMS})")
        for item in value:
            each(item, name)

    return check


def _record(fields: dict[str, Check], optional: frozenset[str]) -> Check:
    def check(value: object, name: str) -> None:
        if type(value) is not dict:
            raise Malformed(name, "bad_value", "{...}")
        for key in sorted((value.keys() ^ fields.keys()) - optional):
            raise Malformed(key, "missing" if key in fields else "unknown")
        for key, each in fields.items():
            if key in value:
                each(value[key], key)

    return check
