"""Really changes a copy of the engine, as a later version would, and runs the golden tests against that copy."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.rules import REVISION

ROOT = Path(__file__).parents[2]
NEW_OPTIONS = """
    a_flag: bool = False
    a_number: Annotated[int, Between(0, 9)] = 3
    a_choice: Literal["old", "new"] = "old"

    def as_json("""
DEBT = "state.debt + draws(card) * count"


class Copy:
    def __init__(self, root):
        self.root = root
        for folder in ("engine", "tests/golden"):
            shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("__pycache__"))
        (root / "tests/engine").mkdir()
        shutil.copy(ROOT / "tests/engine/test_golden.py", root / "tests/engine")

    def edit(self, module, old, new):
        path = self.root / "engine" / module
        assert path.read_text().count(old) == 1
        path.write_text(path.read_text().replace(old, new))

    def python(self, *arguments):
        environment = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=self.root, env=environment, capture_output=True, text=True)

    def golden_tests(self, which="golden_log and not every_command"):
        return self.python("-m", "pytest", "-q", "--tb=line", "-k", which)

    def raise_revision(self):
        self.edit("rules.py", f"REVISION: Final = {REVISION}", f"REVISION: Final = {REVISION + 1}")


@pytest.fixture
def later(tmp_path):
    return Copy(tmp_path)


def test_new_options_leave_old_logs_sound_and_read_as_their_defaults(later):
    later.edit("rules.py", "\n    def as_json(", NEW_OPTIONS)
    done = later.golden_tests()
    assert done.returncode == 0, done.stdout
    script = """
from engine import export, redact, rules
started = next(export.read(open("tests/golden/party.jsonl", "rb").read()).rows).events[0]
seen = redact(started, None)["rules"]
print("a_flag" in started["rules"], seen["a_flag"], seen["a_number"], seen["a_choice"])
print(rules.FLAGS[-1], tuple(rules.RANGES["a_number"]), rules.CHOICES["a_choice"])
"""
    assert later.python("-c", script).stdout.splitlines() == ["False False 3 old", "a_flag (0, 9) ('old', 'new')"]


def test_raising_the_revision_does_not_excuse_a_changed_ruling(later):
    later.raise_revision()
    later.edit("decide/plays.py", DEBT, f"{DEBT} * 2")
    assert "this is not what the command causes" in later.golden_tests().stdout


def test_a_ruling_that_changes_from_a_new_revision_on_leaves_old_logs_sound(later):
    later.raise_revision()
    later.edit("decide/plays.py", DEBT, f"{DEBT} * (2 if state.revision > {REVISION} else 1)")
    done = later.golden_tests()
    assert done.returncode == 0, done.stdout
    script = """
from engine.referee import answer
position = {"hands": [["RD", "G1"], ["B9"]], "top": "R5"}
print(answer({"position": position, "moves": [{"seat": 0, "type": "play", "card": "RD"}]})["debt"])
"""
    assert later.python("-c", script).stdout == "4\n"


def test_the_golden_tests_notice_when_commands_are_not_judged(later):
    later.edit("verify/__init__.py", "judge.judge_row(before, row, secret, shuffler)", "pass")
    assert "DID NOT RAISE" in later.golden_tests("every_command").stdout
