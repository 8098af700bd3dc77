"""The process that a job starts for its rollouts, so that numba's memory goes with it and no thread waits for it.

It reads one JSON object, and writes JSON lines: its progress in percent, and last its result.
"""

import json
import sys
from functools import partial
from typing import Any

from engine.analysis.match import analyse
from engine.analysis.puzzles import find_puzzle
from engine.log import Row
from engine.sim import warming


def _say(value: object) -> None:
    """Fails once the worker has died, which ends this process too."""
    print(json.dumps(value), flush=True)


def _every_seat(rows: list[Row], seats: int) -> list[Any]:
    said = 0

    def report(seat: int, done: int, total: int) -> None:
        nonlocal said
        if (percent := 100 * (seat * total + done) // (seats * total)) > said:
            _say(said := percent)

    return [analyse(rows, seat, partial(report, seat)) for seat in range(seats)]


def main() -> None:
    asked = json.load(sys.stdin)
    warming.load()
    if "seed" in asked:
        _say(find_puzzle(asked["seed"]))
    else:
        _say(_every_seat([Row(*row) for row in asked["rows"]], asked["seats"]))


if __name__ == "__main__":
    main()
