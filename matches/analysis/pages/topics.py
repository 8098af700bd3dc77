from collections.abc import Collection
from datetime import date

from matches.analysis.services import analyses, puzzles, working
from matches.live.topics import Key, Topic


def _analyses(keys: Collection[Key]) -> dict[Key, object]:
    """By subject."""
    found = analyses.standing([analyses.Subject(*key) for key in keys])
    return {tuple(subject): standing for subject, standing in found.items()}


def _puzzles(keys: Collection[Key]) -> dict[Key, object]:
    """By day."""
    jobs = {key: puzzles.job_key(date.fromisoformat(key[0])) for key in keys}
    found = working.progress(list(jobs.values()))
    return {key: found.get(job) for key, job in jobs.items()}


ANALYSIS = Topic("analysis", _analyses, gap_seconds=1)
PUZZLE = Topic("puzzle", _puzzles, gap_seconds=1)
