"""Whether the analysis is honest, and what it costs. Each measure plays new rounds between bots.

python -m tests.benchmarks.analysis calibration|power|marks|cost [--preset NAME] [--seed N] [--count N]
"""

import argparse
from collections import Counter
from itertools import count, islice
from math import sqrt
from random import Random
from statistics import fmean, median, stdev, variance
from time import process_time

from engine import read_rules
from engine.analysis.judging import Judge, lead
from engine.analysis.match import analyse
from engine.analysis.moments import Choice, moments
from engine.analysis.puzzles import find_puzzle
from engine.bots.duel import winners
from engine.bots.table import play_match
from engine.house_rules import teams
from engine.sim import warming
from engine.sim.knowledge import same_option

TABLES = {
    "party": [(2, {}), (4, {}), (4, {"team_size": 2}), (3, {"seven_zero": True})],
    "classic": [(2, {}), (4, {})],
}


def table(preset, number):
    seats, changes = TABLES[preset][number % len(TABLES[preset])]
    return seats, {"preset": preset, **changes}


def a_round(names, given, seed):
    return play_match(names, read_rules(given, len(names)), Random(seed), opening={"bell": True})


def predictions(bot, preset, seed):
    """A chance and what came of it, for one row in 25. A set number from each round would favour short rounds."""
    for number in count():
        name, (seats, given) = f"calibration:{seed}:{number}", table(preset, number)
        rows, state = a_round([bot] * seats, given, name)
        rng = Random(f"{name}:where")
        for seq, seat in [(row.seq, rng.randrange(seats)) for row in rows[:-1] if rng.random() < 1 / 25]:
            for moment in moments(rows[:seq], seat):
                moment.advance()
            won = state.winner is not None and teams.together(state.rules, seats, seat, state.winner)
            yield Judge(moment.sight, f"{name}:{seq}").chance(), won


def calibration(preset, seed, positions=5000):
    for bot in ("strong", "basic"):
        tenths = [[] for _ in range(10)]
        for chance, won in islice(predictions(bot, preset, seed), positions):
            tenths[min(9, int(chance * 10))].append((chance, won))
        print(f"{bot}: tenth, positions, predicted, real, gap")
        for tenth, found in enumerate(tenths):
            if found:
                predicted, real = (100 * fmean(column) for column in zip(*found, strict=True))
                reach = 1.96 * sqrt(real * (100 - real) / len(found))
                print(f"  {tenth}0s {len(found):5} {predicted:5.1f} {real:5.1f} {real - predicted:+5.1f} ± {reach:.1f}")


class CountingJudge(Judge):
    def _deals_to_measure(self, seeming):
        self.deals = super()._deals_to_measure(seeming)
        return self.deals


def judged(rows, seat, name):
    """The seat's choices on its own turn, as `analyse` judges them at full effort."""
    for moment in moments(rows, seat):
        if isinstance(moment.act, Choice) and moment.sight.view["turn"] == seat:
            judge = CountingJudge(moment.sight, f"{name}:{seat}:{moment.seq}")
            yield judge, judge.choice(moment.act)
        moment.advance()


def rounds_needed(gaps):
    """For the mean of a difference in each round to be two standard errors from zero."""
    return 4 * variance(gaps) / fmean(gaps) ** 2


def power(preset, seed, rounds=150):
    for pair in (("basic", "random"), ("strong", "basic")):
        given = {"preset": preset}
        wins = [(1, -1)[winner] for winner in winners(pair, read_rules(given), 10_000, seed) if winner is not None]
        by_wins, judgements = rounds_needed(wins), {bot: [] for bot in pair}
        print(f"{preset} {pair[0]} and {pair[1]}: wins {(1 + fmean(wins)) / 2:.1%}, so {by_wins:.0f} rounds")
        for number in range(rounds):
            name, seating = f"power:{seed}:{number}", pair[:: (1, -1)[number % 2]]
            rows, _ = a_round(seating, given, name)
            for seat, bot in enumerate(seating):
                judgements[bot].append([judgement for _, judgement in judged(rows, seat, name)])
        for figure in ("accuracy", "loss"):
            (better, ours), (worse, theirs) = (_shares(judgements[bot], figure) for bot in pair)
            gaps = [other - one for one, other in zip(ours, theirs, strict=True)]
            print(
                f"  {figure} {100 * better:.2f} and {100 * worse:.2f} (gap ± {196 * stdev(gaps) / sqrt(rounds):.2f}), "
                f"so {rounds_needed(gaps):.1f} rounds; ratio {rounds_needed(gaps) / by_wins:.3f}",
                flush=True,
            )


def _shares(rounds, figure):
    """A mean for each decision is a ratio. This gives it, and a term for each round with its mean and variance."""
    totals, choices = [sum(each[figure] for each in round) for round in rounds], fmean(map(len, rounds))
    mean = fmean(totals) / choices
    return mean, [mean + (total - mean * len(round)) / choices for total, round in zip(totals, rounds, strict=True)]


def marks(preset, seed, wanted=100):
    again, tally = [], Counter()
    for number in count():
        name, (seats, given) = f"marks:{seed}:{number}", table(preset, number)
        rows, _ = a_round(Random(name).choices(["random", "easy", "basic", "strong"], k=seats), given, name)
        for judge, judgement in judged(rows, 0, name):
            tally["choices"] += 1
            if judgement["mark"]:
                tally.update([judgement["mark"], "with a reason" if judgement["reason"] else "with none"])
                moves = [same_option(judge.sight.view, judgement[which]) for which in ("best", "played")]
                loss = lead(*Judge(judge.sight, f"{judge.name}:again").wins(moves, 10 * judge.deals))
                again.append((judgement["loss"], loss.size, abs(judgement["loss"] - loss.size) <= judgement["error"]))
        if len(again) >= wanted:
            break
    first, second, within = zip(*again, strict=True)
    print(f"{sum(loss <= 0 for loss in second)} of {len(again)} marks lost their sign. {dict(tally)}")
    print(f"Mean loss {fmean(first):.2%}, then {fmean(second):.2%}, least {min(second):.2%}")
    print(f"{fmean(within):.0%} were within their stated error")


def cost(preset, seed, matches=2):
    for number in range(matches):
        rules = read_rules({"preset": preset})
        rows, _ = play_match(["strong", "basic", "easy", "random"], rules, Random(f"cost:{seed}:{number}"))
        began = process_time()
        for seat in range(4):
            analyse(rows, seat)
        print(f"{preset}, {len(rows)} rows, four seats: {process_time() - began:.0f} s of CPU", flush=True)
    seconds = []
    for number in range(5 * matches):
        began = process_time()
        find_puzzle(f"{seed}:{number}")
        seconds.append(process_time() - began)
    print(f"A puzzle: median {median(seconds):.1f} s, most {max(seconds):.1f} s, of {len(seconds)}")


def main():
    measures = {measure.__name__: measure for measure in (calibration, power, marks, cost)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--preset", choices=TABLES, default="party")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, help="of positions, rounds, marks or matches")
    arguments = parser.parse_args()
    warming.load()
    measures[arguments.measure](arguments.preset, arguments.seed, *[arguments.count] if arguments.count else [])
    print(f"{process_time():.0f} s of CPU in all")


if __name__ == "__main__":
    main()
