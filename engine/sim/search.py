"""How `expert` chooses: it begins from the policy's opinion, and lets rollouts correct it."""

from math import sqrt
from typing import Final

import numpy as np

from engine.offers import Offer
from engine.sim import stakes
from engine.sim.knowledge import Knowledge
from engine.sim.rollouts import Position
from engine.sim.table import Array
from engine.views import View

# The most rollouts for one decision, by `must_play`. Without it, rounds are about three times as long.
ROLLOUTS: Final = {True: 2048, False: 512}
FIRST_DEALS: Final = 48
# An option is tried if it is among this many, and the policy scores it within this much of the best.
MOST_TRIED, WITHIN = 4, 8.0
# In standard deviations of a rollout's worth: what one point of the policy's score is taken for, and how far wrong
# that may be. The policy knows nothing of points, so it is doubted more when they matter.
SCORE, DOUBT, DOUBT_FOR_POINTS = 0.016, 0.055, 0.2
# An option is dropped once it is this many standard errors behind.
CLEAR: Final = 1.2
# Neighbouring deals are alike, so this many are worth one that is independent.
ALIKE: Final = 1.5


def best_option(knowledge: Knowledge, view: View, options: list[Offer], seed: int) -> Offer:
    position, rules = Position(knowledge, view, seed), knowledge.rules
    for_points = stakes.points_matter(rules, view)
    scores = position.preferences(options)
    tried = sorted(range(len(options)), key=lambda each: -scores[each])
    if not for_points:
        tried = [each for each in tried[:MOST_TRIED] if scores[each] > scores[tried[0]] - WITHIN]
    worths, left = np.zeros((len(tried), 0), np.int64), ROLLOUTS[rules.must_play]
    while len(tried) > 1 and (count := min(max(FIRST_DEALS, worths.shape[1]), left // len(tried))):
        outcomes = position.roll_out([options[each] for each in tried], count)
        left -= count * len(tried)
        more = stakes.match_chances(rules, view, outcomes.points) if for_points else outcomes.won
        worths = np.hstack([worths, more])
        kept = _contenders(worths, [scores[each] for each in tried], DOUBT_FOR_POINTS if for_points else DOUBT)
        tried, worths = [tried[place] for place in kept], worths[kept]
    return options[tried[0]]


def _contenders(worths: Array, scores: list[float], doubt: float) -> list[int]:
    """The rows that may be best, the likeliest first."""
    spread = sqrt(_variance(worths))
    if not spread:
        return [0]

    def lead(one: int, other: int) -> tuple[float, float]:
        """The mean and the standard error, once the policy and the rollouts are each weighed by their precision."""
        gains = worths[one] - worths[other]
        # A few deals that all came out alike don't prove that there is no difference.
        measured = gains.size / (ALIKE * _variance(gains) / (spread * spread) + 4 / gains.size)
        expected = SCORE * (scores[one] - scores[other])
        believed = 1 / (doubt * doubt + expected * expected / 2)
        mean, precision = measured * int(gains.sum()) / gains.size / spread + believed * expected, measured + believed
        return mean / precision, 1 / sqrt(precision)

    best, *others = sorted(range(len(scores)), key=lambda row: -lead(row, 0)[0])
    leads = {other: lead(best, other) for other in others}
    return [best, *(other for other, (mean, error) in leads.items() if mean < CLEAR * error)]


def _variance(numbers: Array) -> float:
    """From whole sums, which are the same on every machine."""
    return (numbers.size * int((numbers * numbers).sum()) - int(numbers.sum()) ** 2) / numbers.size**2
