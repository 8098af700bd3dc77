"""The options that a table can set, and the two presets."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Final, Literal

from engine import fields
from engine.refusals import Malformed

# Goes up whenever a ruling changes, so that `verify` knows which logs it can judge again.
REVISION: Final = 1
MIN_SEATS: Final = 2
MAX_SEATS: Final = 10
MAX_DEALT: Final = 100


@dataclass(frozen=True, slots=True)
class Rules:
    """Every option of a match. The defaults are the `party` preset."""

    hand_size: int = 7
    target: int = 500
    scoring: Literal["collect", "penalty", "zero_sum"] = "collect"
    must_play: bool = True
    after_draw: Literal["end_turn", "may_play", "until_playable"] = "end_turn"
    twins: bool = True
    jump_in: bool = True
    stacking: Literal["none", "same_kind", "upward", "any"] = "same_kind"
    guard_draw_cards: bool = True
    challenge: bool = False
    seven_zero: bool = False
    starter_wild: Literal["before_dealer", "first_player"] = "before_dealer"
    catch_window: Literal["open", "next_action"] = "open"
    uno_penalty: int = 2
    mistake_penalty: int = 2
    catch_grace_ms: int = 1000
    closing_ms: int = 2000
    turn_seconds: int = 30

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def preset(self) -> str | None:
        """The preset that these rules are, whatever their turn clock, or None for house rules."""
        for name, preset in PRESETS.items():
            if replace(self, turn_seconds=preset.turn_seconds) == preset:
                return name
        return None


PRESETS: Final = {
    "party": Rules(),
    "classic": Rules(
        must_play=False,
        after_draw="may_play",
        twins=False,
        jump_in=False,
        stacking="none",
        guard_draw_cards=False,
        challenge=True,
        starter_wild="first_player",
        catch_window="next_action",
        mistake_penalty=0,
    ),
}
RANGES: Final = {
    "hand_size": (3, 15),
    "target": (1, 5000),
    "uno_penalty": (0, 10),
    "mistake_penalty": (0, 10),
    "catch_grace_ms": (0, 5000),
    "closing_ms": (0, 10_000),
    "turn_seconds": (1, 604_800),
}
CHOICES: Final = {
    "scoring": ("collect", "penalty", "zero_sum"),
    "after_draw": ("end_turn", "may_play", "until_playable"),
    "stacking": ("none", "same_kind", "upward", "any"),
    "starter_wild": ("before_dealer", "first_player"),
    "catch_window": ("open", "next_action"),
}
OPTIONS: Final = tuple(Rules().as_json())


def read_rules(given: object, seats: int = MIN_SEATS) -> Rules:
    """Read a preset and any changes to it, for a table of `seats`. Raises `Malformed`.

    >>> read_rules({"preset": "classic", "target": 100}).target
    100
    """
    changes = dict(fields.record(given, "rules", ("preset", *OPTIONS)))
    preset = fields.word(changes.pop("preset", "party"), "preset", PRESETS)
    for name, value in changes.items():
        if name in RANGES:
            fields.number(value, name, *RANGES[name])
        elif name in CHOICES:
            fields.word(value, name, CHOICES[name])
        else:
            fields.flag(value, name)
    rules = replace(PRESETS[preset], **changes)
    if fields.number(seats, "seats", MIN_SEATS, MAX_SEATS) * rules.hand_size > MAX_DEALT:
        raise Malformed("hand_size", "too_many_cards", str(MAX_DEALT))
    return rules
