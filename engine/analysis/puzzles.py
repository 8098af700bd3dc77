"""Finding a puzzle in bots' play: one move is clearly best, and it isn't the one that comes to mind."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Final, NamedTuple

from engine.analysis import version
from engine.analysis.judging import CLEAR, Judge, chance_of, lead, thresholds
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

TABLES: Final = (("party", 2), ("party", 2), ("party", 3), ("party", 4), ("classic", 2), ("classic", 3))
FEWEST_OPTIONS: Final = 3
MOST_CARDS: Final = 8
# A position must pass on each of these numbers of deals. The last gives its chances.
TRIALS: Final = (128, 512, 4096)
# The best move's lead over the second, in inaccuracies.
LEAST_GAP: Final = 1.2
# Most clear moves save a wild. Three seeds in four look for something else, for this many rounds.
CHOOSY_ROUNDS: Final = 50


def find_puzzle(seed: int | str) -> Puzzle:
    """The same seed gives the same puzzle, under one version."""
    choosy_rounds = CHOOSY_ROUNDS if Random(f"puzzle:{seed}").randrange(4) else 0
    return next(
        puzzle
        for number in count()
        for puzzle in _puzzles_in_a_round(f"puzzle:{seed}:{number}", choosy=number < choosy_rounds)
    )


def _puzzles_in_a_round(name: str, *, choosy: bool) -> Iterator[Puzzle]:
    rng = Random(name)
    preset, seats = rng.choice(TABLES)
    rows, _ = play_match(["strong"] * seats, PRESETS[preset], rng, opening={"bell": True})
    dull = ("missed_win", "spent_wild") if choosy else ("missed_win",)
    for seat in range(seats):
        events: list[SeenEvent] = []
        for moment in moments(rows, seat):
            if moment.act:
                judge = Judge(moment.sight, f"{name}:{moment.seq}")
                if (idea := _idea(judge)) and idea.reason["code"] not in dull and (tried := _try_out(judge, idea)):
                    yield _puzzle(moment.sight, idea, tried, events, rows[: moment.seq - 1])
            moment.advance()
            events = events + [event for event in moment.events if event["type"] not in ("match_started", "bell_rung")]


class Idea(NamedTuple):
    best: Offer
    tempting: Offer
    reason: Reason


def _idea(judge: Judge) -> Idea | None:
    """With no rollout: where the policy parts from `basic`, which plays as a beginner does, and for a reason."""
    sight = judge.sight
    view, moves = sight.view, real_options(sight.view)
    if view["turn"] != sight.seat or len(moves) < FEWEST_OPTIONS or len(view["hand"] or ()) > MOST_CARDS:
        return None
    scores = judge.preferences(moves)
    best = moves[scores.index(max(scores))]
    obvious = make_bot("basic", sight.rules, sight.seat, Random(0)).choose(view)
    tempting = obvious and same_option(view, obvious)
    if not tempting or tempting == best:
        return None
    reason = explain(sight, tempting, best, judge.odds)
    return Idea(best, tempting, reason) if reason else None


def _try_out(judge: Judge, idea: Idea) -> list[Option] | None:
    """Every option's chance, if the idea clearly beats them all."""
    moves = sorted(real_options(judge.sight.view), key=lambda move: move != idea.best)
    least = LEAST_GAP * thresholds(judge.sides)[0]
    for deals in TRIALS:
        wins = judge.wins(moves, deals)
        gap = min(lead(wins[0], other) for other in wins[1:])
        if gap.size < (max(least, CLEAR * gap.error) if deals == TRIALS[-1] else least - gap.error / 2):
            return None
    options: list[Option] = [
        {"move": move, "chance": rounded(chance_of(won)), "good": move == idea.best}
        for move, won in zip(moves, wins, strict=True)
    ]
    return sorted(options, key=lambda option: -option["chance"])


def _puzzle(sight: Sight, idea: Idea, options: list[Option], events: list[SeenEvent], rows: list[Row]) -> Puzzle:
    return {
        "version": version(),
        "rules": sight.rules.as_json(),
        "seats": len(sight.view["counts"]),
        "seat": sight.seat,
        "view": sight.view,
        "events": events,
        "rows": [row._asdict() for row in rows],
        "best": idea.best,
        "gap": rounded(options[0]["chance"] - options[1]["chance"]),
        "options": options,
        "tempting": idea.tempting,
        "reason": idea.reason,
    }
