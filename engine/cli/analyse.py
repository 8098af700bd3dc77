import argparse
import sys
from importlib.util import find_spec

from engine.analysis.report import report
from engine.cli.verify import MAX_MIB, read_file
from engine.export import BadLog, canonical
from engine.verify import verify_export

HELP = "Work out one seat's winning chances in an exported match, and what its choices cost."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="an export in JSON Lines, or - for standard input")
    parser.add_argument("--seat", type=int, required=True, metavar="N", help="the seat to judge, from 0")
    parser.add_argument("--json", action="store_true", help="print the whole analysis as JSON")
    parser.epilog = "Exits with 1 if the file is not a sound, finished match, and 2 if it can't be opened or used."


def run(arguments: argparse.Namespace) -> int:
    if (data := read_file(arguments.file)) is None:
        return 2
    if len(data) > MAX_MIB * 2**20:
        return _refuse(f"the file is over {MAX_MIB} MiB, and no exported match is", 1)
    try:
        header, rows, _ = verify_export(data)
    except BadLog as error:
        return _refuse(str(error), 1)
    # Names come from the file, which must not get to send control codes to a terminal.
    names = ["".join(filter(str.isprintable, player["name"])) for player in header["players"]]
    if arguments.seat not in range(len(names)):
        return _refuse(f"--seat must be from 0 to {len(names) - 1}", 2)
    if not find_spec("numba"):
        return _refuse("it needs numba, which `pip install numba` installs", 2)
    from engine.analysis.match import analyse

    analysis = analyse(rows, arguments.seat, _show_progress if sys.stderr.isatty() else None)
    encoding = sys.stdout.encoding or "ascii"
    text = canonical(analysis) if arguments.json else report(analysis, names)
    print(text.encode(encoding, "replace").decode(encoding))
    return 0


def _refuse(cause: str, code: int) -> int:
    print(f"Can't analyse: {cause}", file=sys.stderr)
    return code


def _show_progress(done: int, total: int) -> None:
    line = f"{done} of {total} moves"
    print(line if done < total else " " * len(line), end="\r", file=sys.stderr)
