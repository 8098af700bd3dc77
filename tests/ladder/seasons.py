"""Simulated seasons, for the tests and for tests/benchmarks/ratings.py. A season is a list of tables, best first."""

import math
import random
from collections import defaultdict
from itertools import combinations
from statistics import mean

from openskill.models import PlackettLuce

from engine.bots.table import play_match
from engine.rules import PRESETS
from matches.ladder.skill import Finish, Skill

KINDS = ("random", "basic", "strong")


class LibraryDefaults:
    """openskill as it comes, behind the interface of Rater."""

    model = PlackettLuce()

    def _teams(self, skills):
        return [[self.model.rating(s.mu, s.sigma) if s.matches else self.model.rating()] for s in skills]

    def rate(self, table):
        rated = self.model.rate(self._teams(f.skill for f in table), ranks=[f.place for f in table])
        return [Skill(r.mu, r.sigma, f.skill.matches + 1) for (r,), f in zip(rated, table, strict=True)]

    def chance(self, player, opponent):
        return self.model.predict_win(self._teams([player, opponent]))[0]


def equal_season(seed, matches=300, sizes=(4,), players=40):
    """Among equals every finishing order is as likely as any other, so no cards need be dealt."""
    dice = random.Random(seed)
    tables = (dice.sample(range(players), dice.choice(sizes)) for _ in range(matches))
    return [[(player, place) for place, player in enumerate(table, 1)] for table in tables]


def bot_season(seed, preset, matches, each=10, sizes=(2, 3, 4)):
    """Whole 500-point matches, really played, at tables drawn from `each` bots of every kind."""
    dice, season = random.Random(seed), []
    field = [(kind, number) for kind in KINDS for number in range(each)]
    for _ in range(matches):
        table = dice.sample(field, dice.choice(sizes))
        _, state = play_match([kind for kind, _ in table], PRESETS[preset], dice)
        season.append(sorted(zip(table, state.places, strict=True), key=lambda seat: seat[1]))
    return season


def group_means(skills):
    return [mean(skill.mu for (its_kind, _), skill in skills.items() if its_kind == kind) for kind in KINDS]


def rate_season(rater, season):
    skills = defaultdict(Skill)
    for table in season:
        rated = rater.rate([Finish(skills[player], place) for player, place in table])
        skills.update(zip((player for player, _ in table), rated, strict=True))
    return skills


def top_against_bottom(rater, season):
    ranked = sorted(rate_season(rater, season).values())
    return rater.chance(ranked[-1], ranked[0])


def winners_predicted(skills, season):
    """How often the highest rated player at a table won, and how often a blind guess would have."""
    hits = sum(max(table, key=lambda seat: skills[seat[0]].mu)[1] == 1 for table in season)
    blind = sum(sum(place == 1 for _, place in table) / len(table) for table in season)
    return hits / len(season), blind / len(season)


def log_loss(rater, skills, season):
    """Of the predicted chance that one player finishes ahead of another. A coin scores 0.693; lower is better."""
    pairs = [(a, b) for table in season for (a, high), (b, low) in combinations(table, 2) if high < low]
    return -sum(math.log(max(rater.chance(skills[a], skills[b]), 1e-9)) for a, b in pairs) / len(pairs)
