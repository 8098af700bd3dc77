import copy
import json
import random
import re
import subprocess
import sys

import pytest

from engine import replay, rules, view
from engine.decide.opening import position_of
from engine.export import BadLog, fingerprint
from engine.verify import verify, verify_export
from tests.replays.logs import exported, play, secret_of

ROWS = play(moves=60)
FILE = exported(ROWS)
LINES = FILE.splitlines(keepends=True)
CARD = re.compile(rb'"([RYGB][0-9SRD]|WW|WD)"')


def failure(data):
    with pytest.raises(BadLog) as caught:
        verify_export(data if isinstance(data, bytes) else b"".join(data))
    return caught.value.problem, caught.value.seq


def forged(kind, change, rows=ROWS):
    rows = copy.deepcopy(rows)
    seq, event = next((row.seq, event) for row in rows for event in row.events if event["type"] == kind)
    change(event)
    return exported(rows), seq


def branch(seq, rows=ROWS, **given):
    state = list(replay(rows))[seq - 1].state
    return play(opening={"position": position_of(state), "branch": {"match": "abc", "seq": seq}}, **given)


@pytest.fixture
def newer_rules(monkeypatch):
    monkeypatch.setattr(rules, "REVISION", rules.REVISION + 1)


@pytest.mark.parametrize("seed", range(12))
def test_an_honest_match_passes_under_any_rules(seed):
    chance = random.Random(seed)
    given = {name: chance.choice(values) for name, values in rules.CHOICES.items()}
    given |= {name: chance.random() < 0.5 for name in rules.FLAGS}
    rows = play(seed, chance.randint(2, 10), {**given, "target": 150}, moves=400)
    verified = verify_export(exported(rows, seed))
    assert verified.rows == rows
    assert verified.verdict.judged


def test_a_branch_passes_from_every_kind_of_position():
    kinds = {}
    for seed in range(500):
        rows = play(seed, 6, {"hand_size": 3, "after_draw": "may_play"}, moves=60)
        for state, _ in replay(rows[:-1]):
            kinds[state.phase, bool(state.debt), state.jump_open] = state
        if len({phase for phase, _, _ in kinds}) == 5:
            break
    assert {phase for phase, _, _ in kinds} == {"turn", "drawn", "colour", "closing", "round_over"}
    for state in kinds.values():
        rows = play(1, 6, state.rules.as_json(), opening={"position": position_of(state)}, moves=6)
        assert verify_export(exported(rows)).verdict.judged


def test_a_match_from_given_totals_with_the_bell_rung_passes():
    assert verify_export(exported(play(opening={"totals": [5, 0, 9], "bell": True}))).verdict.state.round == 1


def test_any_changed_card_fails_at_its_line():
    for seq, line in enumerate(LINES):
        for found in CARD.finditer(line):
            other = b'"G3"' if found[0] != b'"G3"' else b'"B4"'
            changed = line[: found.start()] + other + line[found.end() :]
            assert failure([*LINES[:seq], changed, *LINES[seq + 1 :]])[1] == seq


def test_any_changed_time_fails_at_its_line():
    for row in ROWS:
        changed = LINES[row.seq].replace(b'"at":%d' % row.at, b'"at":%d' % (row.at + 1))
        assert failure([*LINES[: row.seq], changed, *LINES[row.seq + 1 :]])[1] == row.seq


def test_any_dropped_swapped_or_repeated_line_fails_with_its_number():
    for seq in range(1, len(ROWS)):
        before, line, after = LINES[:seq], LINES[seq], LINES[seq + 1 :]
        assert failure(before + after) == ("out_of_order", seq)
        assert failure([*before, after[0], line, *after[1:]]) == ("out_of_order", seq)
        assert failure([*before, line, line, *after]) == ("repeated", seq)


def test_a_missing_or_partial_last_line_is_called_cut_off():
    assert failure(LINES[:-1]) == failure(FILE[:-20]) == ("cut_off", len(ROWS))
    assert failure(FILE[:40]) == ("cut_off", None)


def test_a_match_that_stops_early_is_cut_off_whatever_its_header_says():
    assert failure(exported(ROWS[:30])) == ("cut_off", 31)


def test_a_changed_name_fails():
    assert failure(FILE.replace(b'"P1"', b'"Me"')) == ("changed", None)


def test_a_newer_format_or_revision_says_so():
    assert failure(FILE.replace(b'"format":1', b'"format":2', 1)) == ("newer", None)
    assert failure(forged("match_started", lambda event: event.update(revision=99))[0]) == ("newer", 1)


@pytest.mark.parametrize(
    ("data", "problem"),
    [(b" \n", "empty"), (b"\x89PNG\0", "not_an_export"), (b"[" * 30_000, "not_an_export"), (b"{}", "not_an_export")],
    ids=["blank", "picture", "nested", "other-json"],
)
def test_other_files_are_named_as_such(data, problem):
    assert failure(data) == (problem, None)


@pytest.mark.parametrize(
    "save",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\n" + data.replace(b"\n", b"\n \n"),
        lambda data: data.decode().encode("utf-16"),
        lambda data: "\n".join(json.dumps(json.loads(line), sort_keys=True) for line in data.splitlines()).encode(),
    ],
    ids=["bom", "crlf", "blank-lines", "utf-16", "rewritten"],
)
def test_how_a_file_was_saved_does_not_matter(save):
    assert verify_export(save(FILE)).rows == ROWS


def test_how_an_accent_is_encoded_does_not_matter():
    data = exported(ROWS, names=["Zoë", "b", "c"])
    assert verify_export(data.replace(b"\\u00eb", b"e\\u0308")).header["players"][0]["name"] == "Zoe\u0308"


def test_another_secret_fails():
    assert failure(exported(ROWS, seed=2)) == ("secret", 1)


LONG = play(seats=10, rules={"hand_size": 10, "target": 1})
FORGERIES = [
    ("round_dealt", lambda event: event["pile"].reverse(), "shuffle"),
    ("match_started", lambda event: event.update(entropy=["ab"] * 10), "shuffle"),
    ("reshuffled", lambda event: event["cards"].reverse(), "shuffle"),
    ("drew", lambda event: event.update(cards=["R0", "R0"]), "cards"),
    ("played", lambda event: event.update(count=4), "cards"),
    ("round_ended", lambda event: event.update(points=[1] * 10), "score"),
    ("match_ended", lambda event: event.update(places=[1] * 10), "score"),
]


@pytest.mark.parametrize(("kind", "change", "problem"), FORGERIES)
def test_a_forger_who_mends_the_checks_is_still_found(kind, change, problem):
    data, seq = forged(kind, change, LONG)
    assert failure(data) == (problem, seq)


def test_a_forged_consequence_is_found_by_judging_again():
    data, seq = forged("played", lambda event: event.update(debt=event["debt"] + 2))
    assert failure(data) == ("events", seq)


def test_a_command_from_the_wrong_seat_is_refused():
    row = next(row for row in ROWS if row.command["type"] == "draw")
    rows = [each._replace(actor=str((int(row.actor) + 1) % 3)) if each is row else each for each in ROWS]
    assert failure(exported(rows)) == ("refused", row.seq)


def test_a_branch_with_an_extra_wild_fails():
    data, _ = forged("position_set", lambda event: event["position"]["hands"][0].append("WD"), branch(9, moves=5))
    assert failure(data) == ("cards", 1)


def test_a_branch_whose_drawn_card_is_not_in_the_hand_fails():
    state = next(replay(ROWS)).state
    missing = next(card for card in state.pile if card not in state.hands[0])
    position = position_of(state) | {"phase": "drawn", "turn": 0, "drawn": missing}
    assert failure(exported(play(moves=1, opening={"position": position}))) == ("unreadable", 1)


def test_an_older_revision_is_still_judged(newer_rules):
    assert verify(ROWS, secret_of(1)).judged
    data, seq = forged("played", lambda event: event.update(debt=event["debt"] + 2))
    assert failure(data) == ("events", seq)


def spoil(value, chance):
    """Change one thing somewhere inside a list or a dict."""
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if value[key] and isinstance(value[key], dict | list) and chance.random() < 0.85:
        spoil(value[key], chance)
    elif chance.random() < 0.15:
        del value[key]
    else:
        odd = [None, True, 0, 1, 2, -1, 7, 10**30, 1.0, "", "\0", "\ud800", "WD", "R", "closing", "drawn", "left"]
        value[key] = copy.deepcopy(chance.choice([*odd, [], {}, [[]], [0, 1], [0, 1, 2], ["R1"], {"type": "resumed"}]))


def fuzz(logs, chance, times):
    passed = 0
    for _ in range(times):
        rows = list(chance.choice(logs))
        index = chance.choice([0, chance.randrange(len(rows))])
        fields = copy.deepcopy(rows[index]._asdict())
        spoil(fields if chance.random() < 0.3 else fields["events"], chance)
        rows[index] = rows[index]._replace(**fields)
        try:
            verified = verify_export(exported(rows, names=["a", "b", "c"]))
        except BadLog:
            continue
        passed += 1
        for step in replay(verified.rows):
            json.dumps([view(step.state, seat) for seat in range(3)])
    return passed


def test_a_spoiled_log_is_refused_or_can_be_watched_but_never_crashes():
    assert fuzz([play(moves=12), branch(20, moves=8)], random.Random(1), 600) < 200


def command(*arguments):
    # -S leaves out every installed package, Django among them.
    return subprocess.run([sys.executable, "-S", "-m", "engine", "verify", *arguments], capture_output=True, text=True)


def test_the_command_exits_with_0_and_the_fingerprint(tmp_path):
    (tmp_path / "match.jsonl").write_bytes(FILE)
    done = command(tmp_path / "match.jsonl")
    assert done.returncode == 0
    assert fingerprint(ROWS) == json.loads(LINES[-1])["check"]
    assert fingerprint(ROWS) in done.stdout


def test_the_command_exits_with_1_and_the_first_bad_sequence_number(tmp_path):
    (tmp_path / "match.jsonl").write_bytes(b"".join(LINES[:17] + LINES[18:]))
    done = command(tmp_path / "match.jsonl")
    assert (done.returncode, done.stdout) == (1, "FAILED: sequence number 17: the line is missing or out of order\n")


def test_the_command_names_a_file_that_it_cannot_open(tmp_path):
    done = command(tmp_path / "nothing")
    assert done.returncode == 2
    assert "No such file" in done.stderr
