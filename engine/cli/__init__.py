"""`python -m engine`. Each command is a module with `HELP`, `configure(parser)` and `run(arguments) -> exit code`."""

import argparse
import os
import sys
from importlib import import_module

COMMANDS = ("referee", "duel", "verify", "analyse")


def main(only: str = "", prog: str = "python -m engine") -> int:
    """With `only`, the program is that one command."""
    parser = argparse.ArgumentParser(prog=prog, description="The game, with no server.")
    commands = None if only else parser.add_subparsers(required=True, metavar="COMMAND")
    for name in [only] if only else COMMANDS:
        module = import_module(f"engine.cli.{name}")
        command = commands.add_parser(name, help=module.HELP) if commands else parser
        command.description = module.HELP
        module.configure(command)
        command.set_defaults(run=module.run)
    arguments = parser.parse_args()
    try:
        return int(arguments.run(arguments))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Whoever was reading has stopped, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
