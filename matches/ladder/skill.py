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
    # The same for partners, and None for one who plays alone.
    team: int | None = None


class _Team(NamedTuple):
    members: list[int]  # their indexes in the table
    place: int


def _teams(table: Sequence[Finish]) -> list[_Team]:
    """A team has the place of whoever stayed in it longest."""
    members: dict[tuple[int | None, int], list[int]] = {}
    for player, finish in enumerate(table):
        members.setdefault((finish.team, player if finish.team is None else 0), []).append(player)
    return [_Team(players, min(table[player].place for player in players)) for players in members.values()]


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
        teams = _teams(table)
        together = self._compare(table, teams)
        # A table's pairs are not independent, as the model takes them to be: one lucky deal beats everyone at once.
        # A rank among n varies (n + 1) / 3 times as much as the sum of n - 1 independent duels.
        weight = 3 / (len(teams) + 1)
        skills = []
        for player, finish in enumerate(table):
            mu, sigma = together[player]
            if finish.left:
                # Last of those who were still there: outlasting another quitter earns nothing.
                own = next(team for team in teams if player in team.members)
                above = [team for team in teams if team is not own and team.place < finish.place]
                mu, sigma = self._compare(table, [own._replace(place=finish.place), *above])[player]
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

    def _compare(self, table: Sequence[Finish], teams: list[_Team]) -> dict[int, tuple[float, float]]:
        """The model's verdict on each member of these teams."""
        model, size = self._model(), max(len(team.members) for team in teams)
        # The model adds up a team's skills, so a newcomer stands in for a member who is not rated.
        skills = [
            [table[each].skill for each in team.members] + [Skill()] * (size - len(team.members)) for team in teams
        ]
        rated = [[model.rating(skill.mu, skill.sigma) for skill in team] for team in skills]
        if len(teams) > 1:
            rated = model.rate(rated, ranks=[team.place for team in teams])
        return {
            player: (after.mu, after.sigma)
            for team, members in zip(teams, rated, strict=True)
            for player, after in zip(team.members, members, strict=False)
        }

    def _model(self) -> ThurstoneMostellerFull:
        # openskill's own gamma damps what is learnt by sigma / beta, which with this much luck is nearly all of it.
        return ThurstoneMostellerFull(START, START_SIGMA, self.luck, tau=self.drift, gamma=lambda *_: 1.0)


RATER = Rater()
