"""Finding a puzzle in bots' play: one move is clearly best, and it isn't the one that comes to mind."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Final

from engine.analysis import version
from engine.analysis.judging import CLEAR, Judge, Lead, Wins, chance_of, lead, thresholds
from engine.analysis.moments import Sight, moments
from engine.analysis.reasons import explain
from engine.analysis.shapes import Option, Puzzle, Reason, rounded
from engine.bots import make_bot
from engine.bots.table import play_match
from engine.log import Row
from engine.offers import Offer
from engine.rules import PRESETS
from engine.sim.knowledge import real_options, same_option
from engine.views import SeenEvent

TABLES: Final = (("party", 2), ("classic", 2), ("party", 3), ("classic", 3), ("party", 4), ("classic", 4))
FEWEST_OPTIONS: Final = 3
MOST_CARDS: Final = 8
# A position must pass on each of these numbers of deals. The last gives its chances.
TRIALS: Final = (128, 512, 8192)
# The best move's lead over the second, in inaccuracies.
LEAST_GAP: Final = 1.2


def find_puzzle(seed: int | str) -> Puzzle:
    """The same seed gives the same puzzle, under one version."""
    return next(puzzle for number in count() for puzzle in _puzzles_in_a_round(f"puzzle:{seed}:{number}"))


def _puzzles_in_a_round(name: str) -> Iterator[Puzzle]:
    rng = Random(name)
    preset, seats = rng.choice(TABLES)
    rows, _ = play_match(["strong"] * seats, PRESETS[preset], rng, opening={"bell": True})
    for seat in range(seats):
        events: list[SeenEvent] = []
        for moment in moments(rows, seat):
            if moment.act and (puzzle := _puzzle(moment.sight, f"{name}:{moment.seq}", events, rows[: moment.seq - 1])):
                yield puzzle
            moment.advance()
            events = events + [event for event in moment.events if event["type"] not in ("match_started", "bell_rung")]


def _puzzle(sight: Sight, name: str, events: list[SeenEvent], rows: list[Row]) -> Puzzle | None:
    view, moves = sight.view, real_options(sight.view)
    if view["turn"] != sight.seat or len(moves) < FEWEST_OPTIONS or len(view["hand"] or ()) > MOST_CARDS:
        return None
    # What a beginner would play.
    tempting = same_option(view, make_bot("basic", sight.rules, sight.seat, Random(0)).choose(view) or {"type": ""})
    if tempting is None or not (found := _clear_best(Judge(sight, name), moves, tempting)):
        return None
    ranked, gap, reason = found
    options: list[Option] = [
        {"move": move, "chance": rounded(chance_of(wins)), "good": not place}
        for place, (move, wins) in enumerate(ranked)
    ]
    return {
        "version": version(),
        "rules": sight.rules.as_json(),
        "seats": len(view["counts"]),
        "seat": sight.seat,
        "view": view,
        "events": events,
        "rows": [row._asdict() for row in rows],
        "best": options[0]["move"],
        "gap": rounded(gap.size),
        "options": options,
        "tempting": tempting,
        "reason": reason,
    }


def _clear_best(
    judge: Judge, moves: list[Offer], tempting: Offer
) -> tuple[list[tuple[Offer, Wins]], Lead, Reason] | None:
    least = LEAST_GAP * thresholds(judge.sides)[0]
    found = None
    for deals in TRIALS:
        tried = zip(moves, judge.wins(moves, deals), strict=True)
        ranked = sorted(tried, key=lambda pair: -pair[1].sum())
        best, gap = ranked[0][0], lead(ranked[0][1], ranked[1][1])
        reason = None if best == tempting else explain(judge.sight, tempting, best)
        if gap.size < least or not reason or reason["code"] == "missed_win":
            return None
        found = ranked, gap, reason
    return found if found and found[1].size >= CLEAR * found[1].error else None
