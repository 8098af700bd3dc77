import argparse
import json
import sys

from engine.referee import answer
from engine.refusals import Malformed

HELP = "Answer one JSON question a line, from standard input, about a position and some moves."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "docs/engine.md describes questions and answers."


def run(arguments: argparse.Namespace) -> int:
    for line in sys.stdin.buffer:
        if line.strip():
            print(json.dumps(_reply(line)), flush=True)
    return 0


def _reply(line: bytes) -> dict[str, object]:
    try:
        question = json.loads(line.decode("utf-8-sig"))
    except ValueError as error:
        return {"error": f"the line is not JSON: {error}"}
    except RecursionError:
        return {"error": "the line is nested too deeply"}
    try:
        return answer(question)
    except Malformed as error:
        return {"error": str(error)}
