"""The simulator's steps a second, against RLCard's UNO `env.step`.

    pip install -r tests/benchmarks/requirements.txt
    python -m tests.benchmarks.simulator_steps

All play two-seat rounds. RLCard's step makes a move that was chosen beforehand, and builds the next player's
observation. Ours finds who moves, lists the legal moves, chooses one and makes it, and pays for the deal and the
scoring too. It builds no observation. `random` chooses as `engine_steps` does, and `policy` as rollouts do. They take
turns in short slices of CPU time, and the median slice is reported.
"""

import argparse
import random
from statistics import median
from time import thread_time

import numpy as np
import rlcard

from engine import PRESETS
from engine.sim import codes as c
from engine.sim import play, policy
from engine.sim.compiling import entry
from engine.sim.table import TABLE, below, new_table
from tests.benchmarks.engine_steps import theirs


@entry
def play_rounds(empty, tables, weights, minds, at_random, rounds):
    t, mind, steps = tables[0], minds[0], 0
    for _ in range(rounds):
        tables[0] = empty[0]
        play.deal(t)
        while at_random and t.phase != c.OVER:
            seat = play.mover(t)
            found = play.list_moves(t, seat, mind.moves)
            # The moves that lay no card come last.
            while found > 1 and mind.moves[found - 1] & 7 != c.LAY and t.phase != c.COLOUR:
                found -= 1
            play.make(t, seat, mind.moves[below(t, found)])
            steps += 1
        steps += policy.play_out(t, weights, mind)
        empty[0].seed = t.seed
    return steps


def ours(rules, rng, at_random, rounds):
    given = new_table(rules, 2, rng.getrandbits(64)), np.zeros(1, TABLE), policy.network(2, rules.must_play)
    began = thread_time()
    return play_rounds(*given, np.zeros(1, policy.MIND), at_random, rounds) / (thread_time() - began)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--slices", type=int, default=30)
    rng, env = random.Random(1), rlcard.make("uno")
    ours(PRESETS["party"], rng, True, 1)
    rates = {"rlcard": []}
    for _ in range(parser.parse_args().slices):
        rates["rlcard"].append(theirs(env, rng, 20))
        for name, rules in PRESETS.items():
            rates.setdefault(f"{name}, random", []).append(ours(rules, rng, True, 5000))
            rates.setdefault(f"{name}, policy", []).append(ours(rules, rng, False, 1000))
    for name, measured in rates.items():
        ratio = median(mine / other for mine, other in zip(measured, rates["rlcard"], strict=True))
        print(f"{name:16}{median(measured):12,.0f} steps/s {ratio:7.1f}x")


if __name__ == "__main__":
    main()
