"""The geometry of the chart of totals. Across is in percent and down in pixels, so its text never scales."""

import math
from dataclasses import dataclass
from itertools import pairwise

from matches.replays.services.summary import Summary

HEIGHT, TOP, BOTTOM = 240, 12, 212
MOST_LABELS = 10

Point = tuple[str, str]


@dataclass(frozen=True)
class ScoreLine:
    segments: list[tuple[Point, Point]]
    end: Point


@dataclass(frozen=True)
class Chart:
    lines: list[ScoreLine]
    levels: list[tuple[int, str]]
    rounds: list[tuple[int, str]]
    height: int = HEIGHT


def draw(summary: Summary, history: list[list[int]]) -> Chart | None:
    return over([each.number for each in summary.rounds], history)


def over(rounds: list[int], history: list[list[int]]) -> Chart | None:
    """`history` has each line's totals from the start. A line that is shorter stops early."""
    if not rounds:
        return None
    low, high = min(0, *map(min, history)), max(1, *map(max, history))
    step = _round_step((high - low) / 5)
    low, high = low // step * step, -(-high // step) * step

    def across(index: int) -> str:
        return f"{100 * index / len(rounds):.2f}%"

    def down(total: int) -> str:
        return f"{BOTTOM - (total - low) / (high - low) * (BOTTOM - TOP):.1f}"

    paths = [[(across(i), down(total)) for i, total in enumerate(totals)] for totals in history]
    every = math.ceil(len(rounds) / MOST_LABELS)
    return Chart(
        [ScoreLine(list(pairwise(path)), path[-1]) for path in paths],
        [(level, down(level)) for level in range(low, high + 1, step)],
        [(number, across(index)) for index, number in enumerate(rounds, 1) if index % every == 0],
    )


def _round_step(least: float) -> int:
    power: int = 10 ** max(0, math.floor(math.log10(least)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
