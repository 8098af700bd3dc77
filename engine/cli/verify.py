import argparse
import sys
from pathlib import Path

from engine.export import BadLog, fingerprint
from engine.verify import Verified, verify_export

HELP = "Check an exported match: derive every shuffle, judge every command and add up the scores again."
# Well above the longest match that the rules allow.
MAX_MIB = 64


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="an export in JSON Lines, or - for standard input")
    parser.epilog = "Exits with 0 if the match is sound, 1 if it is not, and 2 if the file can't be opened."


def read_file(name: str) -> bytes | None:
    """At most one byte more than the limit. None, after saying why, if the file can't be opened."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(MAX_MIB * 2**20 + 1)
    except OSError as error:
        print(f"Can't open {name!r}: {error.strerror}", file=sys.stderr)
        return None


def run(arguments: argparse.Namespace) -> int:
    if (data := read_file(arguments.file)) is None:
        return 2
    if len(data) > MAX_MIB * 2**20:
        print(f"FAILED: the file is over {MAX_MIB} MiB, and no exported match is")
        return 1
    try:
        print(_report(verify_export(data)))
    except BadLog as error:
        print(f"FAILED: {error}")
        return 1
    return 0


def _report(verified: Verified) -> str:
    started, state = verified.verdict.started, verified.verdict.state
    first = verified.rows[0].events[1]
    added = ", ".join(str(seat) for seat, each in enumerate(started["entropy"]) if each)
    lines = [
        f"OK: {state.seq} sequence numbers, to round {state.round}. Every shuffle, command and score holds.",
        f"Totals: {list(state.totals)}. " + (f"Places: {list(state.places)}." if state.places else "Abandoned."),
        f"Hash of the secret: {started['commitment']}",
        f"Seats that added randomness: {added or 'none'}",
        f"Fingerprint of the log: {fingerprint(verified.rows)}",
    ]
    if first["type"] == "position_set":
        lines.append("The match began from a given position, whose cards no shuffle here accounts for.")
    elif first["type"] == "round_dealt" and any(first["totals"]):
        lines.append(f"The match began from given totals: {first['totals']}.")
    return "\n".join(lines)
