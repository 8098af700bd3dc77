"""The rounds that `duel expert BOT...` plays, in one process, with the CPU time of expert's decisions.

    python -m tests.benchmarks.expert_duel strong --preset classic --rounds 4000 --seed 1

A decision is a move of expert's own, or a chance to jump in. A choice is a decision with several options.
"""

import argparse
from time import thread_time

from engine import read_rules
from engine.bots import BOTS
from engine.bots.duel import interval, winners
from engine.cli import duel
from engine.sim import warming
from engine.sim.knowledge import real_options

DECISIONS, CHOICES = [], []


class Timed(BOTS["expert"]):
    def choose(self, view):
        began = thread_time()
        chosen = super().choose(view)
        ms = (thread_time() - began) * 1000
        for times in (DECISIONS, CHOICES)[: len(real_options(view))]:
            times.append(ms)
        return chosen


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    duel.configure(parser)
    arguments = parser.parse_args()
    names, wins = ["expert", *arguments.bots], 0
    rules = read_rules({"preset": arguments.preset, **dict(arguments.set)}, len(names))
    BOTS["expert"] = Timed
    warming.load()
    for played, winner in enumerate(winners(names, rules, arguments.rounds, arguments.seed), 1):
        wins += winner == 0
        if played % 500 == 0 or played == arguments.rounds:
            low, high = interval(wins, played)
            print(
                f"{played:6,} rounds {wins / played:.1%} ({low:.1%} to {high:.1%})"
                f"  a decision {sum(DECISIONS) / len(DECISIONS):.1f} ms"
                f"  a choice {sum(CHOICES) / len(CHOICES):.1f} ms  worst {max(CHOICES):.0f} ms",
                flush=True,
            )


if __name__ == "__main__":
    main()
