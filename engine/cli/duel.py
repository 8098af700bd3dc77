import argparse
import json
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from importlib.util import find_spec
from inspect import isabstract
from time import monotonic

from engine.bots import BOTS, bot_class
from engine.bots.checked import BotFailed
from engine.bots.duel import interval, winners
from engine.house_rules import teams
from engine.refusals import Malformed
from engine.rules import PRESETS, read_rules

HELP = "Play single rounds between bots, with seats rotating, and report their win rates."
_KINDS = f"{', '.join(BOTS)}, or module:Class"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bots", nargs="+", type=_bot, metavar="BOT", help=f"2 to 10 of: {_KINDS}")
    parser.add_argument("--rounds", type=_count, default=1000, metavar="N", help="default: 1000")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="the same seed gives the same result")
    parser.add_argument("--preset", choices=PRESETS, default="party", help="default: party")
    parser.add_argument(
        "--set", type=_setting, action="append", default=[], metavar="OPTION=VALUE", help="a house rule"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--processes", type=_count, metavar="N", help="default: one for each core")


def _bot(name: str) -> str:
    if ":" not in name and name not in BOTS:
        raise argparse.ArgumentTypeError(f"there is no bot {name!r}: choose from {_KINDS}")
    if ":" in name and (".py:" in name or not re.fullmatch(r"\w[\w.-]*:\w+", name)):
        raise argparse.ArgumentTypeError(f"{name} must look like mine:First, for the class First in ./mine.py")
    try:
        found = bot_class(name)
    except (Exception, SystemExit) as error:  # Importing runs somebody's code, which may raise anything.
        raise argparse.ArgumentTypeError(f"can't load {name}: {type(error).__name__}: {error}") from None
    if issubclass(found, BOTS["expert"]) and not find_spec("numba"):
        raise argparse.ArgumentTypeError(f"{name} needs numba: pip install numba")
    if isabstract(found):
        raise argparse.ArgumentTypeError(f"{name} must define {', '.join(sorted(found.__abstractmethods__))}")
    return name


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _count(text: str) -> int:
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
        return _refuse(str(error), 2)
    processes = min(arguments.processes or _cores(), _cores(), rounds)
    try:
        results = Counter(_with_progress(winners(names, rules, rounds, arguments.seed, processes), rounds))
    except BotFailed as failure:
        return _refuse(str(failure), 1)
    except BrokenExecutor:
        return _refuse("a process died while it was playing: a bot crashed it, or memory ran out", 1)
    # Rotating the seats keeps partners together.
    sides = [(index, *teams.partners(rules, len(names), index)) for index in range(len(names))]
    wins, blocked = [sum(results[index] for index in side) for side in sides], results[None]
    intervals = [interval(won, rounds) for won in wins]
    if arguments.json:
        rates = [won / rounds for won in wins]
        report = {"rounds": rounds, "wins": wins, "bots": names, "rates": rates, "intervals": intervals}
        print(json.dumps({**report, "blocked": blocked}))
        return 0
    width = max(8, *map(len, names))
    print(f"{rounds:,} rounds, {blocked:,} blocked\n{'bot':{width}}{'wins':>9}{'rate':>8}   95% interval")
    for name, won, (low, high) in zip(names, wins, intervals, strict=True):
        print(f"{name:{width}}{won:9,}{won / rounds:8.1%}   {low:.1%} to {high:.1%}")
    return 0


def _refuse(cause: str, code: int) -> int:
    print(f"python -m engine duel: error: {cause}", file=sys.stderr)
    return code


def _with_progress(results: Iterator[int | None], rounds: int) -> Iterator[int | None]:
    """On standard error: one line that updates in a terminal, and a new line now and then in a log."""
    terminal = sys.stderr.isatty()
    began = shown = monotonic()
    try:
        for done, result in enumerate(results, 1):
            yield result
            if (now := monotonic()) - shown >= (0.2 if terminal else 2):
                shown = now
                line = f"{done:,} of {rounds:,} rounds, {(now - began) * (rounds - done) / done:.0f} s to go"
                print(f"\r{line}\x1b[K" if terminal else f"{line}\n", end="", file=sys.stderr, flush=True)
    finally:
        if terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
