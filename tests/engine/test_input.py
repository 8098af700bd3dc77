"""Rules, commands and the referee's lines, read from JSON."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from engine import PRESETS, Command, Malformed, read_command, read_rules
from engine.referee import answer
from engine.rules import RANGES

POSITION = {"hands": [["R1", "G1"], ["B9"]], "top": "R5", "pile": ["Y1", "Y2"]}
JUNK = [True, 1.0, -1, 10**30, "", "\x00", "\ud800", [], [[]], {}, {"a": 1}]


def test_the_released_presets_still_read_as_those_presets():
    shared = {"hand_size": 7, "target": 500, "scoring": "collect", "seven_zero": False, "uno_penalty": 2}
    shared |= {"catch_grace_ms": 1000, "closing_ms": 2000, "turn_seconds": 30}
    differing = {
        "must_play": (True, False),
        "after_draw": ("end_turn", "may_play"),
        "twins": (True, False),
        "jump_in": (True, False),
        "stacking": ("same_kind", "none"),
        "guard_draw_cards": (True, False),
        "challenge": (False, True),
        "starter_wild": ("before_dealer", "first_player"),
        "catch_window": ("open", "next_action"),
        "mistake_penalty": (2, 0),
    }
    for index, name in enumerate(("party", "classic")):
        stored = shared | {option: values[index] for option, values in differing.items()}
        assert read_rules(stored) == PRESETS[name]


def test_rules_know_their_preset_whatever_the_clock():
    assert read_rules({}).preset == "party"
    assert read_rules({"preset": "classic", "turn_seconds": 5}).preset == "classic"
    assert read_rules({"target": 100}).preset is None


@pytest.mark.parametrize("name", RANGES)
def test_a_number_is_taken_up_to_its_limits_and_no_further(name):
    low, high = RANGES[name]
    assert [getattr(read_rules({name: value}), name) for value in (low, high)] == [low, high]
    for value in (low - 1, high + 1, True, float(low), str(low), None):
        with pytest.raises(Malformed, match=f"{name} must be {low}..{high}"):
            read_rules({name: value})


@pytest.mark.parametrize("given", [{"preset": "house"}, {"twins": 1}, {"stacking": []}, {"colour": "R"}, [], None])
def test_impossible_rules_are_malformed(given):
    with pytest.raises(Malformed):
        read_rules(given)


@pytest.mark.parametrize(("seats", "hand_size"), [(1, 7), (11, 7), (7, 15), (10, 11)])
def test_impossible_tables_are_malformed(seats, hand_size):
    with pytest.raises(Malformed):
        read_rules({"hand_size": hand_size}, seats)


def test_a_command_survives_being_written_and_read():
    sent = {"seen": 41, "type": "play", "card": "WD", "count": 2, "colour": "G", "target": 0, "uno": True}
    assert read_command(sent, 3).as_json() == sent


def test_null_fields_count_as_absent():
    assert read_command({"type": "draw", "card": None, "count": None, "uno": None}, 0) == Command("draw", 0)


@pytest.mark.parametrize("field", ["type", "card", "count", "colour", "target", "uno", "seen", "ms", "other"])
def test_junk_in_a_command_is_malformed_and_the_field_is_named(field):
    for junk in JUNK[field == "uno" :]:
        with pytest.raises(Malformed) as caught:
            read_command({"type": "play", "card": "R1", field: junk}, 0)
        assert caught.value.field == field


@pytest.mark.parametrize(("sent", "field"), [({}, "type"), ({"type": "play"}, "card"), ({"type": "catch"}, "target")])
def test_a_missing_field_is_named(sent, field):
    with pytest.raises(Malformed, match=f"{field} is missing"):
        read_command(sent, 0)


@pytest.mark.parametrize("field", ["hands", "top", "pile", "colour", "discards", "turn", "direction", "totals"])
def test_junk_in_a_position_is_malformed(field):
    for junk in JUNK:
        if (field, junk) not in (("pile", []), ("discards", []), ("direction", -1)):
            with pytest.raises(Malformed, match=field):
                answer({"position": {**POSITION, field: junk}})


@pytest.mark.parametrize("changes", [{"top": "WW"}, {"top": None, "pile": ["WD"]}, {"hands": [["R1"], []]}])
def test_a_position_that_cannot_be_played_is_malformed(changes):
    with pytest.raises(Malformed):
        answer({"position": POSITION | changes})


def test_a_bad_move_is_only_invalid():
    moves = [{"seat": 2, "type": "draw"}, {"type": "draw"}, {"seat": 0, "type": "pause"}, {"seat": 0, "type": []}]
    assert answer({"position": POSITION, "moves": moves})["results"] == ["invalid"] * 4


def test_an_endless_wait_ends():
    position = {**POSITION, "top": "Y5", "pile": ["B1"] * 9, "hands": [["R1"], ["B9"]]}
    assert answer({"position": position, "moves": [{"type": "wait", "ms": 2**53}]})["phase"] == "match_over"


def test_the_referee_answers_every_line_and_carries_on_after_bad_ones():
    good = {"position": POSITION, "moves": [{"seat": 0, "type": "play", "card": "R1"}, {"type": "wait", "ms": 1000}]}
    bad = [b"{", b"\xff\xfe", b"[" * 100_000, b"9" * 5000, b"null", b'{"\\ud800": 1}', b'{"moves": 3}', b"{}"]
    done = subprocess.run(
        [sys.executable, "-S", "-m", "engine", "referee"],
        input=b"\n".join([*bad, json.dumps(good).encode()]),
        capture_output=True,
        check=True,
        cwd=Path(__file__).parents[2],
    )
    *errors, last = map(json.loads, done.stdout.splitlines())
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert last == {
        "results": ["ok", "ok"],
        "phase": "turn",
        "turn": 1,
        "hands": [["G1"], ["B9"]],
        "top": "R1",
        "colour": "R",
        "direction": 1,
        "debt": 0,
        "pile": 2,
        "totals": [0, 0],
        "winner": None,
        "places": None,
    }
