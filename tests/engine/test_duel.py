import json
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from engine import cli, read_rules
from engine.bots import duel
from engine.cli.duel import _cores


def run(capsys, monkeypatch, line):
    monkeypatch.setattr(sys, "argv", ["engine", "duel", *line.split()])
    try:
        code = cli.main()
    except SystemExit as stop:
        code = stop.code
    return code, *capsys.readouterr()


def test_the_same_seed_gives_the_same_wins_in_any_process():
    command = [sys.executable, "-S", "-m", "engine", "duel", "strong", "basic", "strong", "--rounds=20", "--json"]
    first, second = (
        json.loads(
            subprocess.check_output(command, cwd=Path(__file__).parents[2], env=os.environ | {"PYTHONHASHSEED": n})
        )
        for n in "12"
    )
    assert first == second
    assert (first["rounds"], sum(first["wins"]), len(first["wins"])) == (20, 20, 3)


OWN_BOT = """
import os
from engine.bots.simple import BasicBot

class Mine(BasicBot):
    def __init__(self, *given):
        super().__init__(*given)
        open(f"played-in-{os.getpid()}", "w").close()
"""


def test_a_class_from_the_working_folder_plays_on_every_core_with_the_result_of_one(tmp_path):
    (tmp_path / "mine.py").write_text(OWN_BOT)

    def wins(*arguments):
        command = [sys.executable, "-S", "-m", "engine", "duel", *arguments, "random", "--rounds=120", "--json"]
        names = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
        return json.loads(subprocess.check_output(command, cwd=tmp_path, env=names))["wins"]

    assert wins("mine:Mine") == wins("--processes=1", "basic")
    assert len(list(tmp_path.glob("played-in-*"))) >= min(2, _cores())


def test_without_numba_expert_says_what_to_install():
    command = [sys.executable, "-S", "-m", "engine", "duel", "expert", "basic"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (done.returncode, "pip install numba" in done.stderr) == (2, True)


def test_seats_rotate_and_a_win_goes_to_the_bot_that_sat_there(monkeypatch):
    seatings, play_match = [], duel.play_match

    def watched(names, *arguments, **options):
        rows, state = play_match(names, *arguments, **options)
        seatings.append((names, names[state.winner]))
        return rows, state

    monkeypatch.setattr(duel, "play_match", watched)
    names = ["random", "basic", "strong"]
    winners = [names[index] for index in duel.winners(names, read_rules({}), 6, seed=0)]
    assert [seating[0] for seating, _ in seatings] == names * 2
    assert [winner for _, winner in seatings] == winners


def test_strong_beats_random_in_two_rounds_of_three():
    rules = read_rules({"preset": "classic", "challenge": False})
    wins = list(duel.winners(["strong", "random"], rules, 300, seed=2)).count(0)
    assert duel.interval(wins, 300)[0] > 0.66


def test_the_report_gives_rates_with_intervals_and_progress_goes_elsewhere(capsys, monkeypatch):
    monkeypatch.setattr("engine.cli.duel.monotonic", count().__next__)
    code, out, err = run(capsys, monkeypatch, "basic random --rounds 4 --set stacking=any --set twins=False")
    assert (code, out.splitlines()[0]) == (0, "4 rounds, 0 blocked")
    assert out.count("% to ") == 2
    assert "2 of 4 rounds" in err


def test_partners_share_their_wins(capsys, monkeypatch):
    report = json.loads(run(capsys, monkeypatch, "basic random basic random --rounds 12 --set team_size=2 --json")[1])
    assert (report["wins"][:2], sum(report["wins"]), report["blocked"]) == (report["wins"][2:], 24, 0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("basic", "seats must be 2..10"),
        ("basic basic basic --set team_size=2", "whole teams of 2"),
        ("basic clever", "clever"),
        ("basic no_such_module:Bot", "No module named 'no_such_module'"),
        ("basic engine.bots:Clever", "no attribute 'Clever'"),
        ("basic engine:Rules", "not a subclass of engine.bots.Bot"),
        ("basic engine.bots:Bot", "must define move"),
        ("basic basic --processes 0", "1 or more"),
        ("basic basic --rounds 0", "1 or more"),
        ("basic basic --set twins", "must look like"),
        ("basic basic --set twins=maybe", "twins must be true | false"),
        ("basic basic --set speed=1", "speed is not a known field"),
    ],
)
def test_bad_arguments_name_their_cause(capsys, monkeypatch, line, cause):
    code, out, err = run(capsys, monkeypatch, line)
    assert (code, out) == (2, "")
    assert cause in err
