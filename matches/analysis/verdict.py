"""How much of a side's result its choices explain. All figures are in rounds won."""

from collections.abc import Sequence
from statistics import fmean
from typing import Final, Literal, NamedTuple

from engine.analysis.shapes import Luck

# A result this near an even share needs no explaining.
EVEN: Final = 0.5
PARTLY, MOSTLY = 0.2, 0.5


class Verdict(NamedTuple):
    answer: Literal["even", "luck", "both", "play"]
    gave: float
    others_gave: float


def of(seat: int, luck: Sequence[Luck], sides: Sequence[Sequence[int]]) -> Verdict:
    """What a side gives away is shared among the others, so each gains the mean of what its opponents gave."""
    given = [(seat in side, sum(luck[each]["choices"] for each in side)) for side in sides]
    gave = next(amount for is_own, amount in given if is_own)
    others_gave = fmean(amount for is_own, amount in given if not is_own)
    surplus = luck[seat]["won"] - luck[seat]["fair"]
    if abs(surplus) < EVEN and luck[seat]["rounds"] > 1:
        return Verdict("even", gave, others_gave)
    explained = (others_gave - gave) / surplus if surplus else 0
    return Verdict("play" if explained >= MOSTLY else "both" if explained >= PARTLY else "luck", gave, others_gave)
