import subprocess
import sys

import pytest

from engine import export
from engine.analysis.match import analyse
from engine.analysis.report import report
from engine.cli import analyse as command
from engine.cli import main, verify
from tests.analysis.logs import SECRET, given

ROWS = given(["R1", "B1"], "0 draw", preset="classic")


def exported(path, rows=ROWS):
    players = [{"name": "Ann\x1b[2J", "bot": False}, {"name": "小明", "bot": False}]
    path.write_text("".join(export.write(export.make_header("m", SECRET, players, len(rows)), rows)))
    return str(path)


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["engine", "analyse", *arguments])
        return main(), *capsys.readouterr()

    return run


def test_another_process_prints_the_same_bytes(tmp_path):
    arguments = [sys.executable, "-m", "engine", "analyse", exported(tmp_path / "m.jsonl"), "--seat", "0", "--json"]
    printed = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    assert printed == export.canonical(analyse(ROWS, 0)) + "\n"


def test_the_report_explains_the_costliest_choice(run, tmp_path):
    code, out, _ = run(exported(tmp_path / "m.jsonl"), "--seat", "0")
    assert code == 0
    assert "Round 1, move 2, blunder: draw, where the best was play R1." in out
    assert "You could have gone out with R1: 100% fell to" in out
    assert "no round was played to its end" in out
    assert "\x1b" not in out


def test_the_report_gives_luck_in_rounds_and_no_negative_zero():
    luck = {"rounds": 2, "won": 1, "fair": 1.0, "deals": -0.001, "choices": 0.25, "rest": 0.251}
    said = report(analyse(ROWS, 0) | {"luck": luck}, ["Ann", "Bob"])
    assert "won 1 of 2 rounds, where an even share is 1.0." in said
    assert "the deals +0.00, choices -0.25, and the draws and the others' play +0.25." in said


def test_what_cannot_be_analysed_is_refused_with_its_cause(run, tmp_path, monkeypatch):
    (tmp_path / "notes").write_text("hello")
    sound = exported(tmp_path / "m.jsonl")
    for file, seat, code, cause in [
        (str(tmp_path / "missing"), "0", 2, "Can't open"),
        (str(tmp_path / "notes"), "0", 1, "not an exported match"),
        (exported(tmp_path / "running", ROWS[:-1]), "0", 1, "before the match ends"),
        (sound, "2", 2, "--seat must be from 0 to 1"),
    ]:
        found, out, error = run(file, "--seat", seat, "--json")
        assert (found, out, cause in error) == (code, "", True)
    for module in (command, verify):
        monkeypatch.setattr(module, "MAX_MIB", 0)
    assert run(sound, "--seat", "0") == (1, "", "Can't analyse: the file is over 0 MiB, and no exported match is\n")
