import tomllib
from pathlib import Path

import pytest

from engine.referee import answer
from tests.engine.notation import question, read_move

CASES = [
    pytest.param(case, id=name)
    for path in sorted(Path(__file__).with_name("cases").glob("*.toml"))
    for name, case in tomllib.loads(path.read_text())["case"].items()
]


@pytest.mark.parametrize("case", CASES)
def test_the_referee_rules_that(case):
    got = answer(question(case))
    got |= {"counts": [len(hand) for hand in got["hands"]], "hands": [" ".join(hand) for hand in got["hands"]]}
    wanted = {"results": [read_move(move)[1] for move in case.get("moves", [])], **case["expect"]}
    assert {key: got[key] for key in wanted} == wanted
