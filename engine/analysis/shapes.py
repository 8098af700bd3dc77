"""What an analysis and a puzzle hold. They are plain JSON, with chances and losses from 0 to 1."""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import Any, Final, Literal, TypedDict

from engine.offers import Offer
from engine.views import SeenEvent, View

Mark = Literal["inaccuracy", "mistake", "blunder"]
MARKS: Final[tuple[Mark, ...]] = ("inaccuracy", "mistake", "blunder")
PLACES: Final = 4
Z95: Final = 1.96

# Each reason's code, and the names of its facts.
REASONS: Final[dict[str, tuple[str, ...]]] = {
    "missed_win": ("card",),
    "let_off": ("seat", "cards", "card"),
    "hit_partner": ("seat", "cards"),
    "spent_only_wild": ("card", "seat", "cards"),
    "spent_wild": ("card",),
    "spent_draw_card": ("card",),
    "risky_bluff": ("colour",),
    "left_longest_colour": ("colour", "held", "other_colour", "other_held"),
    "missed_weak_colour": ("seat", "colour"),
    "missed_extra_turn": ("card",),
    "missed_attack": ("card", "seat", "cards"),
    "likely_colour": ("seat", "cards", "colour", "other_colour"),
    "easy_reply": ("seat", "cards", "card"),
    "spent_action": ("card",),
    "spent_link": ("card", "other_card"),
    "split_twins": ("card",),
    "kept_twin": ("card", "cards"),
    "drew_with_play": ("card",),
    "kept_drawn_card": ("card",),
    "took_debt": ("cards", "card"),
    "bad_challenge": ("cards",),
    "missed_challenge": ("seat",),
    "bad_swap": ("held", "other_held"),
    "stranded": ("card",),
    "missed_jump": ("card",),
    "forgot_call": ("cards",),
    "did_not_fit": ("card", "cards"),
}


class Unfinished(ValueError):
    """An analysis of a running match would be advice, and would give hidden cards away."""


class Reason(TypedDict):
    code: str
    facts: dict[str, Any]


class Option(TypedDict):
    move: Offer
    chance: float
    good: bool  # too near the best to be marked


class Judgement(TypedDict):
    played: Offer
    best: Offer
    chance_played: float
    chance_best: float
    loss: float
    error: float  # half of the loss's 95% interval
    accuracy: float
    mark: Mark | None
    reason: Reason | None
    options: list[Option]


class Decision(Judgement):
    seq: int
    round: int


class Round(TypedDict):
    round: int
    seq: int
    last_seq: int
    fair: float
    dealt: float
    won: bool | None


class Luck(TypedDict):
    """In rounds: won = fair + deals - choices + rest."""

    rounds: int
    won: int
    fair: float
    deals: float
    choices: float
    rest: float


class Sums(TypedDict):
    """These add up over matches."""

    decisions: int
    loss: float
    loss_squared: float
    accuracy: float
    accuracy_squared: float


class Analysis(TypedDict):
    version: str
    seat: int
    given_away: float
    given_away_error: float | None
    accuracy: float | None
    accuracy_error: float | None
    sums: Sums
    luck: Luck
    rounds: list[Round]
    chances: list[float | None]
    decisions: list[Decision]
    reflexes: list[Decision]
    costliest: list[Decision]
    thinned: bool


class Puzzle(TypedDict):
    version: str
    rules: dict[str, Any]
    seats: int
    seat: int
    view: View
    events: list[SeenEvent]
    rows: list[dict[str, Any]]
    best: Offer
    gap: float
    options: list[Option]
    tempting: Offer
    reason: Reason


def rounded(number: float) -> float:
    """Never -0.0, which a database may not give back."""
    return round(float(number), PLACES) + 0.0


def sums_of(decisions: Sequence[Judgement]) -> Sums:
    losses, accuracies = [each["loss"] for each in decisions], [each["accuracy"] for each in decisions]
    return {
        "decisions": len(decisions),
        "loss": rounded(fsum(losses)),
        "loss_squared": round(fsum(each * each for each in losses), 2 * PLACES),
        "accuracy": rounded(fsum(accuracies)),
        "accuracy_squared": round(fsum(each * each for each in accuracies), 2 * PLACES),
    }


def given_away(sums: Sums) -> tuple[float, float | None]:
    """The mean loss for each decision, and half of its 95% interval.

    >>> given_away({"decisions": 4, "loss": 0.4, "loss_squared": 0.16})
    (0.1, 0.196)
    """
    return _mean(sums["decisions"], sums["loss"], sums["loss_squared"])


def accuracy(sums: Sums) -> tuple[float | None, float | None]:
    """The decisions' mean accuracy, if there are any, and half of its 95% interval."""
    return _mean(sums["decisions"], sums["accuracy"], sums["accuracy_squared"]) if sums["decisions"] else (None, None)


def _mean(count: int, total: float, squares: float) -> tuple[float, float | None]:
    if count < 2:
        return rounded(total), None
    mean = total / count
    variance = max(0.0, squares - count * mean * mean) / (count - 1)
    return rounded(mean), rounded(Z95 * sqrt(variance / count))
