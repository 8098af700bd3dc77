"""The geometry of a profile's rating chart. Pure."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from matches.ladder.skill import START, START_SIGMA, margin

WIDTH, HEIGHT = 600, 200
MOST_POINTS = 200


class Chart(NamedTuple):
    line: str
    band: str
    # Ratings at evenly spaced lines, from the top edge to the bottom one.
    ticks: list[int]
    peak: int


def draw(history: Sequence[tuple[float, float]]) -> Chart:
    """From (mu, sigma) after each match: the rating as a line, in its 95% band."""
    course = [(START, START_SIGMA), *history]
    steps = min(len(history), MOST_POINTS) or 1
    points = [course[round(step * len(history) / steps)] for step in range(steps + 1)]
    lows = [mu - margin(sigma) for mu, sigma in points]
    highs = [mu + margin(sigma) for mu, sigma in points]
    gap = 100 * math.ceil((max(highs) - min(lows)) / 500)
    bottom, top = gap * math.floor(min(lows) / gap), gap * math.ceil(max(highs) / gap)

    def plot(ratings: Sequence[float]) -> list[str]:
        return [f"{WIDTH * i / steps:.1f},{HEIGHT * (top - y) / (top - bottom):.1f}" for i, y in enumerate(ratings)]

    return Chart(
        line=" ".join(plot([mu for mu, _ in points])),
        band=" ".join(plot(highs) + plot(lows)[::-1]),
        ticks=list(range(top, bottom - 1, -gap)),
        peak=round(max(mu for mu, _ in history or course)),
    )
