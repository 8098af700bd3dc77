"""How long `strong` takes over a decision: `python -m tests.benchmarks.bot_decisions`.

"warm" is a bot that has followed the round. "fresh" is as the server decides: a new bot, fed the round's redacted
events from its deal. Times are CPU time, the least of three tries.
"""

import argparse
from random import Random
from time import thread_time

from engine import read_rules, redact, replay, view
from engine.bots import make_bot
from engine.bots.table import play_match

TABLES = [
    (2, {"preset": "classic"}),
    (4, {"preset": "party"}),
    (2, {"preset": "classic", "hand_size": 15, "after_draw": "until_playable"}),
    (10, {"preset": "party", "seven_zero": True, "stacking": "any", "challenge": True}),
]


def decisions(seats, rules, rounds):
    """The warm and the fresh time of every decision on a seat's turn, in milliseconds."""
    for seed in range(rounds):
        rows, _ = play_match(["strong"] * seats, rules, Random(seed), opening={"bell": True})
        events = []
        for state, happened in replay(rows):
            events += happened
            if state.turn is not None:
                seen = [redact(event, state.turn) for event in events]
                yield min(decide_once(rules, state.turn, seen, view(state, state.turn)) for _ in range(3))


def decide_once(rules, seat, seen, shown):
    began = thread_time()
    bot = make_bot("strong", rules, seat, Random(0))
    bot.observe(seen)
    informed = thread_time()
    bot.choose(shown)
    done = thread_time()
    return (done - began) * 1000, (done - informed) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=40, help="at each table")
    rounds = parser.parse_args().rounds
    for seats, given in TABLES:
        print(seats, "seats,", given)
        times = zip(*decisions(seats, read_rules(given, seats), rounds), strict=True)
        for name, ms in zip(("fresh", "warm"), map(sorted, times), strict=True):
            mean, p99 = sum(ms) / len(ms), ms[len(ms) * 99 // 100]
            print(f"  {name:6}{len(ms):6} decisions  mean {mean:.2f} ms  p99 {p99:.2f} ms  worst {ms[-1]:.2f} ms")


if __name__ == "__main__":
    main()
