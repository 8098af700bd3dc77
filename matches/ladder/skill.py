"""How one match moves its players' ratings. Pure; docs/ratings.md explains the numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from openskill.models import ThurstoneMostellerFull

START = 1500.0
START_SIGMA = 100.0
PROVISIONAL_MATCHES = 10
FULL_MATCH = 500


class Skill(NamedTuple):
    mu: float = START
    sigma: float = START_SIGMA
    matches: int = 0


class Finish(NamedTuple):
    skill: Skill
    place: int
    left: bool = False


def shown(mu: float) -> int:
    return round(mu)


def margin(sigma: float) -> int:
    """Half the width of the 95% interval."""
    return round(1.96 * sigma)


@dataclass(frozen=True)
class Rater:
    """`luck` is openskill's beta, the spread of one match's performance; `drift` its tau, added with each match."""

    luck: float = 600.0
    drift: float = 3.0

    def rate(self, table: Sequence[Finish]) -> list[Skill]:
        """Each player's skill after the match, in the order given."""
        together = self._compare(table)
        # A table's pairs are not independent, as the model takes them to be: one lucky deal beats everyone at once.
        # A rank among n varies (n + 1) / 3 times as much as the sum of n - 1 independent duels.
        weight = 3 / (len(table) + 1)
        skills = []
        for finish, (mu, sigma) in zip(table, together, strict=True):
            if finish.left:
                # Last of those who were still there: outlasting another quitter earns nothing.
                mu, sigma = self._compare([finish, *(other for other in table if other.place < finish.place)])[0]
            before = finish.skill
            gain = weight * (mu - before.mu)
            if finish.place == 1:
                # A first place shared with a weaker player would otherwise cost points.
                gain = max(gain, 0.0)
            variance = before.sigma**2 + self.drift**2
            variance += weight * (sigma**2 - variance)
            skills.append(Skill(before.mu + gain, min(math.sqrt(variance), START_SIGMA), before.matches + 1))
        return skills

    def chance(self, player: Skill, opponent: Skill) -> float:
        """The predicted chance that `player` finishes ahead of `opponent`."""
        model = self._model()
        return model.predict_win([[model.rating(skill.mu, skill.sigma)] for skill in (player, opponent)])[0]

    def _compare(self, table: Sequence[Finish]) -> list[tuple[float, float]]:
        if len(table) == 1:
            return [(table[0].skill.mu, table[0].skill.sigma)]
        model = self._model()
        teams = [[model.rating(finish.skill.mu, finish.skill.sigma)] for finish in table]
        rated = model.rate(teams, ranks=[finish.place for finish in table])
        return [(player.mu, player.sigma) for (player,) in rated]

    def _model(self) -> ThurstoneMostellerFull:
        # openskill's own gamma damps what is learnt by sigma / beta, which with this much luck is nearly all of it.
        return ThurstoneMostellerFull(START, START_SIGMA, self.luck, tau=self.drift, gamma=lambda *_: 1.0)


RATER = Rater()
