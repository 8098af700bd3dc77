"""Tunes the ratings on simulated seasons: python -m tests.benchmarks.ratings [--preset P] [--matches N]

Everything is seeded, so the figures depend on the bots and not on the machine.
"""

import argparse
from statistics import median

from matches.ladder.skill import RATER, Rater
from tests.ladder import seasons

RATERS = {"openskill's defaults": seasons.LibraryDefaults()} | {
    f"luck {luck:.0f}{' (in use)' * (luck == RATER.luck)}": Rater(luck) for luck in sorted({200, 400, RATER.luck, 800})
}


def equals(count):
    print(f"Top against bottom among 40 equals, median and worst of {count} seasons\n")
    print("| settings | 300 matches of 2 | 300 of 4 | 300 of 10 | 300 each, of 4 |\n|---|---|---|---|---|")
    for name, rater in RATERS.items():
        cells = []
        for matches, size in [(300, 2), (300, 4), (300, 10), (3000, 4)]:
            played = (seasons.equal_season(seed, matches, [size]) for seed in range(count))
            chances = [seasons.top_against_bottom(rater, season) for season in played]
            cells.append(f"{median(chances):.0%}, {max(chances):.1%}")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def mixed(preset, matches):
    season, held_out = seasons.bot_season(1, preset, matches), seasons.bot_season(2, preset, matches)
    print(f"\n`{preset}`: 30 bots, {matches} matches, then {matches} held out\n")
    print("| settings | random | basic | strong | winners predicted | by chance | log loss |\n" + "|---" * 7 + "|")
    for name, rater in RATERS.items():
        skills = seasons.rate_season(rater, season)
        means = " | ".join(f"{mean:.0f}" for mean in seasons.group_means(skills))
        hits, blind = seasons.winners_predicted(skills, held_out)
        loss = seasons.log_loss(rater, skills, held_out)
        print(f"| {name} | {means} | {hits:.1%} | {blind:.1%} | {loss:.3f} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", action="append", choices=["party", "classic"])
    parser.add_argument("--matches", type=int, default=600, help="in each bots' season; 0 skips them")
    parser.add_argument("--seasons", type=int, default=40, help="among equals; 0 skips them")
    options = parser.parse_args()
    if options.seasons:
        equals(options.seasons)
    if options.matches:
        for preset in options.preset or ["party", "classic"]:
            mixed(preset, options.matches)
