"""The player inside rollouts: a small network scores each move from its traits, and the best is made."""

from functools import cache
from typing import Any, Final

import numpy as np

from engine.sim import WEIGHTS, play, traits
from engine.sim import codes as c
from engine.sim.compiling import entry, inner
from engine.sim.machine import load, ones, plus, times, total, where_positive
from engine.sim.table import COUNT, Array, Table

# One network for each: whether there are more than two seats, and `must_play`.
NETWORKS: Final = {
    (False, False): "two_free",
    (False, True): "two_forced",
    (True, False): "more_free",
    (True, True): "more_forced",
}
# Weights are stored as whole numbers of this part of 1.
STEP: Final = 1 / 512
GOING_OUT: Final = 100.0
IN_THE_RUNNING: Final = 4.0
# A round that is this long is given up as blocked.
MOST_STEPS: Final = 2000

# Room to think in.
Mind = Any
MIND: Final = np.dtype(
    [
        ("moves", np.int64, (play.MOST_MOVES,)),
        ("scores", np.float64, (play.MOST_MOVES,)),
        ("rows", np.int64, (play.MOST_MOVES, traits.TRAITS)),
    ]
)


@cache
def network(seats: int, must_play: bool) -> Array:
    """A row of weights for each value of each trait, and last the weights of the output."""
    with np.load(WEIGHTS) as stored:
        return np.asarray(stored[NETWORKS[seats > 2, must_play]] * STEP, np.float32)


@inner
def sum_rows(weights: Array, rows: Array) -> Any:
    lanes = load(weights, rows[0])
    for trait in range(1, len(rows)):
        lanes = plus(lanes, load(weights, rows[trait]))
    return lanes


@inner
def output(weights: Array, rows: Array) -> float:
    lanes = sum_rows(weights, rows)
    return total(times(where_positive(lanes, lanes), load(weights, len(weights) - 1)))


@inner
def score(t: Table, seat: int, move: int, weights: Array, rows: Array) -> float:
    traits.describe(t, seat, move, rows)
    return GOING_OUT if move >> c.COUNT_AT & 7 == t.hands[seat, COUNT] else output(weights, rows)


@inner
def odds(behind: float) -> float:
    """Close to e to the minus `behind`, by arithmetic that is the same on every machine, as a library's is not."""
    root = 1 + behind / 64
    for _ in range(6):
        root *= root
    return 1 / root


@inner
def _longest_colour(t: Table, seat: int) -> int:
    most = 0
    for colour in range(4):
        most = max(most, ones(t.hands[seat, 0] & c.REDS << c.FACES * colour) * 4 + colour)
    return most & 3


@inner
def best_of(t: Table, seat: int, found: int, weights: Array, mind: Mind) -> int:
    """Scores the first `found` moves in the mind, and gives the place of the best.

    Half of all moves are wilds, which are mostly kept. So each is scored in the hand's longest colour, and in the
    others only if that was in the running.
    """
    best, longest = -1, _longest_colour(t, seat)
    for stage in range(2):
        for place in range(found):
            move = mind.moves[place]
            lead = place + longest - (move >> c.COLOUR_AT & 3) if move >> c.CARD_AT & 63 >= c.WILD else place
            if stage != (lead != place):
                continue
            if stage and mind.scores[lead] < mind.scores[best] - IN_THE_RUNNING:
                mind.scores[place] = mind.scores[lead] - 2 * IN_THE_RUNNING
                continue
            mind.scores[place] = score(t, seat, move, weights, mind.rows[place])
            if best < 0 or mind.scores[place] > mind.scores[best]:
                best = place
    return best


@inner
def play_out(t: Table, weights: Array, mind: Mind) -> int:
    """Gives the number of steps."""
    steps = 0
    while t.phase != c.OVER and steps < MOST_STEPS:
        seat = play.mover(t)
        found = play.list_moves(t, seat, mind.moves)
        play.make(t, seat, mind.moves[best_of(t, seat, found, weights, mind) if found > 1 else 0])
        steps += 1
    return steps


@entry
def score_all(past: Array, seat: int, moves: Array, weights: Array, minds: Array, scores: Array) -> None:
    for place in range(len(moves)):
        scores[place] = score(past[len(past) - 1], seat, moves[place], weights, minds[0].rows[0])


@entry
def play_all_out(
    dealt: Array,
    tables: Array,
    seat: int,
    moves: Array,
    weights: Array,
    minds: Array,
    team: Array,
    points: Array,
    first: int,
) -> None:
    """Plays each move out on each deal, and writes the outcomes from the column `first` on."""
    t = tables[0]
    for number in range(len(dealt)):
        for candidate in range(len(moves)):
            tables[0] = dealt[number]
            play.make(t, seat, moves[candidate])
            play_out(t, weights, minds[0])
            team[candidate, first + number] = c.NOBODY if t.winner == c.NOBODY else t.winner % t.teams
            for each in range(t.seats):
                points[candidate, first + number, each] = t.points[each]
