"""The built-in bots' fixed ratings on the ladders of bot accounts. Pure; docs/ratings.md has the method."""

from matches.ladder.skill import Skill

# Stored ratings were worked out from these, so none may ever change: a rebuild would differ. A level can be added.
_RATINGS = {
    "party": {"strong": 2100, "basic": 1500, "random": 250},
    "classic": {"strong": 2100, "basic": 1500, "random": 300},
}


def ratings(ladder_id: str) -> dict[str, int]:
    """By level, best first. People's ladders have none, and the club's own borrow those of `party`."""
    people, _, kind = ladder_id.rpartition("-")
    return _RATINGS.get(people, _RATINGS["party"]) if kind == "bots" else {}


def skill(ladder_id: str, level: str) -> Skill | None:
    """None for a seat that is no anchor's."""
    rating = ratings(ladder_id).get(level)
    return None if rating is None else Skill(rating, sigma=0.0)


def nearest(ladder_id: str, rating: float) -> str:
    levels = ratings(ladder_id)
    return min(levels, key=lambda level: abs(levels[level] - rating))
