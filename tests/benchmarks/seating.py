"""How long a round's seating takes, in CPU seconds: `python -m tests.benchmarks.seating`."""

import argparse
import time
from collections import Counter
from itertools import combinations
from random import Random

from matches.tournaments.formats import seating


def measure(players, size, rounds):
    random, scores, history, slowest = Random(1), dict.fromkeys(range(players), 0), [], 0.0
    for number in range(rounds):
        started = time.process_time()
        history.append(seating.swiss(scores, history, size, rounds - number - 1))
        slowest = max(slowest, time.process_time() - started)
        for table in history[-1].tables:
            for points, id in enumerate(random.sample(table, len(table))):
                scores[id] += points
    met = Counter(pair for each in history for table in each.tables for pair in combinations(sorted(table), 2))
    return slowest, sum(met.values()) - len(met)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--sizes", type=int, nargs="+", default=[2, 3, 4, 6, 10])
    args = parser.parse_args()
    print(f"{args.players} players, {args.rounds} Swiss rounds\ntable size  slowest round  repeated meetings")
    for size in args.sizes:
        slowest, repeats = measure(args.players, size, args.rounds)
        print(f"{size:10}  {slowest:11.2f} s  {repeats:17}", flush=True)


if __name__ == "__main__":
    main()
