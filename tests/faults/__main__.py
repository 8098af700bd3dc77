"""Kills parts of a real site while tables, a tournament and the queue play.

It then checks that nothing was lost, doubled or forfeited.
"""

import argparse
import sys
import time
from functools import partial
from pathlib import Path

from tests.faults.checker import check
from tests.faults.fleet import Fleet, OneMachine
from tests.faults.run import Run, summary
from uno_site.launcher.supervisor import interrupt_once

parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
parser.add_argument("--faults", type=int, default=100)
parser.add_argument("--tables", type=int, default=3)
parser.add_argument("--seed", type=int, default=1, help="sets the faults' timing; the cards differ each time")
parser.add_argument("--one-machine", action="store_true", help="`manage.py up`, instead of nginx, Redis and the rest")
parser.add_argument("--log", type=Path, help="where to keep the servers' output")
arguments = parser.parse_args()

interrupt_once()  # So that SIGTERM tidies up too.
with OneMachine() if arguments.one_machine else Fleet() as host:
    began = time.monotonic()
    try:
        run = Run(host, arguments.tables, arguments.seed, report=partial(print, flush=True))
        evidence = run.through(run.faults(arguments.faults))
    finally:
        if arguments.log:
            arguments.log.write_text(host.site.log)
seconds = time.monotonic() - began
problems = [*run.stalls, *check(evidence)]
print(dict(run.dealt), summary(evidence), *problems, f"{len(problems)} problems in {seconds:.0f} s", sep="\n")
sys.exit(bool(problems))
