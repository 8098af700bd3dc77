import argparse
import json
import sys
from collections.abc import Iterator
from time import monotonic

from engine.bots import BOTS
from engine.bots.duel import interval, winners
from engine.house_rules import teams
from engine.refusals import Malformed
from engine.rules import PRESETS, read_rules

HELP = "Play single rounds between bots, with seats rotating, and report their win rates."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bots", nargs="+", choices=BOTS, metavar="BOT", help=f"2 to 10 of: {', '.join(BOTS)}")
    parser.add_argument("--rounds", type=_rounds, default=1000, metavar="N", help="default: 1000")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="the same seed gives the same result")
    parser.add_argument("--preset", choices=PRESETS, default="party", help="default: party")
    parser.add_argument(
        "--set", type=_setting, action="append", default=[], metavar="OPTION=VALUE", help="a house rule"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def _rounds(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _setting(text: str) -> tuple[str, object]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("must look like challenge=false")
    try:
        return name, json.loads(value.lower())
    except (ValueError, RecursionError):
        return name, value


def run(arguments: argparse.Namespace) -> int:
    names, rounds = arguments.bots, arguments.rounds
    try:
        rules = read_rules({"preset": arguments.preset, **dict(arguments.set)}, len(names))
    except Malformed as error:
        print(f"python -m engine duel: error: {error}", file=sys.stderr)
        return 2
    wins, blocked = [0] * len(names), 0
    for winner in _with_progress(winners(names, rules, rounds, arguments.seed), rounds):
        if winner is None:
            blocked += 1
            continue
        # Rotating the seats keeps partners together.
        for index in (winner, *teams.partners(rules, len(names), winner)):
            wins[index] += 1
    intervals = [interval(won, rounds) for won in wins]
    if arguments.json:
        rates = [won / rounds for won in wins]
        report = {"rounds": rounds, "wins": wins, "bots": names, "rates": rates, "intervals": intervals}
        print(json.dumps({**report, "blocked": blocked}))
        return 0
    print(f"{rounds:,} rounds, {blocked:,} blocked\n{'bot':8}{'wins':>9}{'rate':>8}   95% interval")
    for name, won, (low, high) in zip(names, wins, intervals, strict=True):
        print(f"{name:8}{won:9,}{won / rounds:8.1%}   {low:.1%} to {high:.1%}")
    return 0


def _with_progress(results: Iterator[int | None], rounds: int) -> Iterator[int | None]:
    """On standard error: one line that updates in a terminal, and a new line now and then in a log."""
    terminal = sys.stderr.isatty()
    began = shown = monotonic()
    for done, result in enumerate(results, 1):
        yield result
        if (now := monotonic()) - shown >= (0.2 if terminal else 2):
            shown = now
            line = f"{done:,} of {rounds:,} rounds, {(now - began) * (rounds - done) / done:.0f} s to go"
            print(f"\r{line}\x1b[K" if terminal else f"{line}\n", end="", file=sys.stderr, flush=True)
    if terminal:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)
