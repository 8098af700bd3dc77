"""What knowing the house rules is worth to a bot: it plays against itself, told of neither partners nor a last card.

python -m tests.benchmarks.team_play
"""

import argparse
from dataclasses import replace
from random import Random

from engine import read_rules
from engine.bots import BOTS
from engine.bots.duel import interval, winners

TABLES = [
    ("strong", 4, {"team_size": 2}),
    ("strong", 4, {"team_size": 2, "preset": "classic"}),
    ("strong", 4, {"team_size": 2, "seven_zero": True}),
    ("basic", 4, {"team_size": 2, "seven_zero": True}),
    ("strong", 2, {"last_card": "number"}),
    ("basic", 2, {"last_card": "number"}),
]


def blind(name):
    class Blind(BOTS[name]):
        def __init__(self, rules, seat: int, rng: Random):
            super().__init__(replace(rules, team_size=1, last_card="any"), seat, rng)

    return Blind


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for name, seats, given in TABLES:
        BOTS["blind"] = blind(name)
        results = winners([name, "blind"] * (seats // 2), read_rules(given, seats), arguments.rounds, arguments.seed)
        wins = sum(winner is not None and winner % 2 == 0 for winner in results)
        low, high = interval(wins, arguments.rounds)
        print(f"{name:8}{wins / arguments.rounds:6.1%}  {low:.1%} to {high:.1%}  {given}", flush=True)


if __name__ == "__main__":
    main()
