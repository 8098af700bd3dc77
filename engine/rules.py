"""The options that a table can set, and the two presets."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any, Final, Literal, NamedTuple, get_args, get_origin, get_type_hints

from engine import fields
from engine.refusals import Malformed

# Goes up when a ruling changes, never for a new option. A match keeps the revision that it began under, so the
# old ruling stays in the code, behind a test of `state.revision`.
REVISION: Final = 1
MIN_SEATS: Final = 2
MAX_SEATS: Final = 10
MAX_DEALT: Final = 100


class Between(NamedTuple):
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Rules:
    """Every option of a match: its type gives the allowed values, and the defaults are the `party` preset.

    Stored rules that lack an option read as having its default. So a default never changes, and a new option's
    default is the game as it was without it, in both presets.
    """

    hand_size: Annotated[int, Between(3, 15)] = 7
    target: Annotated[int, Between(1, 5000)] = 500
    scoring: Literal["collect", "penalty", "zero_sum", "elimination"] = "collect"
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
    uno_penalty: Annotated[int, Between(0, 10)] = 2
    mistake_penalty: Annotated[int, Between(0, 10)] = 2
    catch_grace_ms: Annotated[int, Between(0, 5000)] = 1000
    closing_ms: Annotated[int, Between(0, 10_000)] = 2000
    turn_seconds: Annotated[int, Between(1, 604_800)] = 30
    team_size: Annotated[int, Between(1, 5)] = 1
    last_card: Literal["any", "no_wild", "number"] = "any"
    rounds: Annotated[int, Between(0, 100)] = 0

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def without_clock(self) -> dict[str, Any]:
        """The options that make a preset what it is."""
        return {name: getattr(self, name) for name in OPTIONS if name != "turn_seconds"}

    @property
    def fewest_seats(self) -> int:
        return MIN_SEATS * self.team_size

    def makes_teams_of(self, seats: int) -> bool:
        """Whether that many seats make two or more whole teams."""
        return seats >= self.fewest_seats and seats % self.team_size == 0

    @property
    def preset(self) -> str | None:
        """The preset that these rules are, whatever their turn clock, or None for house rules."""
        own = self.without_clock()
        return next((name for name, preset in PRESETS.items() if preset.without_clock() == own), None)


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

_TYPES: Final = get_type_hints(Rules, include_extras=True)
OPTIONS: Final = tuple(_TYPES)
RANGES: Final[dict[str, Between]] = {
    name: get_args(kind)[1] for name, kind in _TYPES.items() if get_origin(kind) is Annotated
}
CHOICES: Final[dict[str, tuple[str, ...]]] = {
    name: get_args(kind) for name, kind in _TYPES.items() if get_origin(kind) is Literal
}
FLAGS: Final = tuple(name for name, kind in _TYPES.items() if kind is bool)
DEFAULTS: Final = Rules().as_json()


def with_defaults(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Stored rules, with the default for each option that has been added since."""
    return {**DEFAULTS, **stored}


def read_rules(given: object, seats: int | None = None) -> Rules:
    """Read a preset and any changes to it, for a table of `seats`, or else the smallest. Raises `Malformed`.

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
    seats = rules.fewest_seats if seats is None else fields.number(seats, "seats", MIN_SEATS, MAX_SEATS)
    if not rules.makes_teams_of(seats):
        raise Malformed("team_size", "uneven_teams", str(rules.team_size))
    if seats * rules.hand_size > MAX_DEALT:
        raise Malformed("hand_size", "too_many_cards", str(MAX_DEALT))
    return rules
