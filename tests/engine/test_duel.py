import json
import os
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path
from random import Random

import pytest

from engine import cli, read_rules
from engine.bots import Bot, duel
from engine.cli.duel import _cores
from tests.engine.chaos import random_rules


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


@pytest.fixture
def own_bot(monkeypatch):
    """Gives the name of a bot that moves as the function does."""

    def own_bot(move):
        monkeypatch.setattr(duel, "Mine", type("Mine", (Bot,), {"move": staticmethod(move)}), raising=False)
        return f"{duel.__name__}:Mine"

    return own_bot


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda view, offered: 1 / 0, "in <lambda>"),
        (lambda view, offered: sys.exit(0), "SystemExit: 0"),
        (lambda view, offered: None, "chose None on its own turn"),
        (lambda view, offered: "R5", "chose 'R5', but command must be"),
        (lambda view, offered: {"type": "plya"}, "type must be play"),
        (lambda view, offered: {"type": "play", "card": "R5", "count": 4}, "not one of its options"),
    ],
)
def test_a_bot_that_goes_wrong_stops_the_duel_and_is_named(capsys, monkeypatch, own_bot, move, cause):
    code, out, err = run(capsys, monkeypatch, f"basic {own_bot(move)} --rounds 8 --processes 1")
    assert (code, out) == (1, "")
    assert "in round 1, engine.bots.duel:Mine" in err
    assert cause in err


def test_resigning_loses_and_what_a_bot_prints_stays_out_of_the_report(capsys, monkeypatch, own_bot):
    name = own_bot(lambda view, offered: print("I give up") or offered["resign"][0])
    _, out, err = run(capsys, monkeypatch, f"{name} basic --rounds 4 --processes 1 --json")
    assert (json.loads(out)["wins"], json.loads(out)["blocked"], "I give up" in err) == ([0, 4], 0, True)


@pytest.mark.parametrize("seed", range(8))
def test_a_sound_bot_is_never_faulted_under_any_rules(seed):
    rules, own = random_rules(Random(seed), 4), "engine.bots.simple:BasicBot"
    assert list(duel.winners([own] * 4, rules, 1, seed)) == list(duel.winners(["basic"] * 4, rules, 1, seed))


BAD_BOTS = """
import os
from engine.bots import Bot

class Typo(Bot):
    def move(self, view, offered):
        return {"type": "plya"}

class Crashes(Bot):
    def move(self, view, offered):
        os._exit(3)

class Loops(Bot):
    def move(self, view, offered):
        print("looping", flush=True)
        while True:
            pass
"""


@pytest.mark.skipif(_cores() < 2, reason="one core has one process")
@pytest.mark.parametrize(
    ("bot", "sent", "code", "said"),
    [
        ("Typo", None, 1, "type must be play"),
        ("Crashes", None, 1, "a process died"),
        ("Loops", signal.SIGINT, 130, ""),
        ("Loops", signal.SIGKILL, -signal.SIGKILL, ""),
    ],
)
def test_however_a_duel_ends_its_processes_end_too(tmp_path, bot, sent, code, said):
    (tmp_path / "mine.py").write_text(BAD_BOTS)
    with subprocess.Popen(
        [sys.executable, "-S", "-m", "engine", "duel", f"mine:{bot}", "basic", "--processes=2"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            if sent:
                process.stderr.readline()
                process.send_signal(sent)
            _, err = process.communicate(timeout=30)  # It returns once no process holds the pipe.
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert (process.returncode, said in err, "Traceback" in err) == (code, True, False)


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
        ("basic mine.py:First", "must look like mine:First"),
        ("basic ./mine:First", "must look like mine:First"),
        ("basic mine:", "must look like mine:First"),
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
