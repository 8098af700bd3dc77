"""Two ways to be wrong: a malformed input raises, and a move against the rules is refused with a value."""

from typing import Literal, NamedTuple

Code = Literal[
    "too_late",
    "not_your_turn",
    "not_now",
    "not_held",
    "no_match",
    "must_play",
    "not_owed",
    "not_catchable",
    "too_early",
    "invalid",
]
Problem = Literal["missing", "unknown", "bad_value", "too_many_cards", "uneven_teams"]


class Refusal(NamedTuple):
    """`code` is what programs act on. `rule` names the cause more finely, so that it can be put into words."""

    code: Code
    rule: str


class Malformed(ValueError):
    """A field that is missing, unknown or impossible. `allowed` lists good values, in no human language."""

    def __init__(self, field: str, problem: Problem, allowed: str = "") -> None:
        self.field = field[:40].encode(errors="replace").decode()
        self.problem = problem
        self.allowed = allowed
        super().__init__(
            {
                "missing": f"{self.field} is missing",
                "unknown": f"{self.field} is not a known field",
                "bad_value": f"{self.field} must be {allowed}",
                "too_many_cards": f"seats x hand_size must be at most {allowed}",
                "uneven_teams": f"the seats must make two or more whole teams of {allowed}",
            }[problem]
        )
