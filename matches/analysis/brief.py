"""The part of a seat's analysis that pages show, which stays small however long the match was."""

from math import ceil
from typing import Final, TypedDict

from engine.analysis.shapes import Analysis, Decision, Luck, Sums

MOST_POINTS: Final = 3000
MOST_MARKED: Final = 200


class Marked(Decision):
    on_turn: bool


class Brief(TypedDict):
    luck: Luck
    sums: Sums
    thinned: bool
    # In percent, after rows 1, 1 + step, 1 + 2 * step and so on.
    chances: list[int | None]
    step: int
    # The costliest first.
    marked: list[Marked]


def percent(chance: float) -> int:
    return round(100 * chance)


def of(analysis: Analysis) -> Brief:
    step = ceil(len(analysis["chances"]) / MOST_POINTS)
    marked: list[Marked] = [
        {**decision, "on_turn": on_turn}
        for decisions, on_turn in ((analysis["decisions"], True), (analysis["reflexes"], False))
        for decision in decisions
        if decision["mark"]
    ]
    return {
        "luck": analysis["luck"],
        "sums": analysis["sums"],
        "thinned": analysis["thinned"],
        "chances": [None if chance is None else percent(chance) for chance in analysis["chances"][::step]],
        "step": step,
        "marked": sorted(marked, key=lambda each: (-each["loss"], each["seq"]))[:MOST_MARKED],
    }
