"""Measures the gaps between the anchors' ratings: python -m tests.benchmarks.anchors BOT OTHER [--rounds N]

It plays seeded rounds at two seats, and draws matches to 500 from them. That takes far fewer rounds than playing the
matches would. `--rate` takes the first bot's share of the rounds, with its interval, from a duel, and only their points
from these.
"""

import argparse
from math import sqrt
from random import Random
from statistics import NormalDist

from engine import PRESETS
from engine.bots.duel import interval
from engine.bots.table import play_match
from matches.ladder.skill import RATER

MATCHES = 20_000


def points_won(names, rules, rounds):
    """For each bot, what it scored in each round that it won."""
    won = [[], []]
    for number in range(rounds):
        seating = [number % 2, 1 - number % 2]
        _, state = play_match([names[each] for each in seating], rules, Random(number), opening={"bell": True})
        if state.winner is not None:
            won[seating[state.winner]].append(state.points[state.winner])
    return won


def share_of_matches(won, rate, target):
    rng, wins = Random(0), 0
    for _ in range(MATCHES):
        totals = [0, 0]
        while max(totals) < target:
            winner = int(rng.random() >= rate)
            totals[winner] += rng.choice(won[winner])
        wins += totals[0] >= target
    return wins / MATCHES


def gap(share):
    """The lead in rating at which the model expects that share of matches."""
    return round(sqrt(2) * RATER.luck * NormalDist().inv_cdf(share))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs=2)
    parser.add_argument("--preset", action="append", choices=PRESETS)
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--rate", type=float, nargs=3, metavar=("RATE", "LOW", "HIGH"))
    options = parser.parse_args()
    for preset in options.preset or PRESETS:
        won = points_won(options.bots, PRESETS[preset], options.rounds)
        wins, scored = len(won[0]), sum(map(len, won))
        rates = options.rate or [wins / scored, *interval(wins, scored)]
        shares = [share_of_matches(won, rate, PRESETS[preset].target) for rate in rates]
        gaps = " ".join(str(gap(share)) for share in shares)
        print(f"{preset}: {rates[0]:.1%} of rounds, {shares[0]:.1%} of matches; gap, and its 95% interval: {gaps}")
