"""Stored logs must open for ever. Add files to tests/golden/; never write the old ones again."""

import json
from collections import Counter
from pathlib import Path

import pytest

from engine import Shuffler, export, replay
from engine.cards import DECK
from engine.evolve import EVENT_TYPES
from engine.rules import with_defaults
from engine.verify import verify, verify_export

GOLDEN = Path(__file__).parents[1] / "golden"
LOGS = sorted(GOLDEN.glob("*.jsonl"))
RENAMED_FIELDS = {"dry": "empty_draws"}
each_log = pytest.mark.parametrize("path", LOGS, ids=lambda path: path.stem)


def rows_of(path):
    return export.read(path.read_bytes()).rows


@each_log
def test_a_golden_log_replays_to_its_final_state(path):
    *_, (state, _) = replay(rows_of(path))
    got = json.loads(json.dumps({**state._asdict(), "rules": state.rules.as_json()}))
    wanted = json.loads(path.with_suffix(".final.json").read_text())
    wanted = {RENAMED_FIELDS.get(name, name): value for name, value in wanted.items()}
    wanted["rules"] = with_defaults(wanted["rules"])
    assert {name: got[name] for name in wanted} == wanted


@each_log
def test_a_golden_log_verifies(path):
    """A changed ruling fails this until it applies only from a new `REVISION` on."""
    verdict = verify_export(path.read_bytes()).verdict
    assert (verdict.state.phase, verdict.judged) == ("match_over", True)


@each_log
def test_every_command_of_a_golden_log_is_judged(path):
    """A swapped command leaves the cards and scores sound, so only judging can find it."""
    header, rows = export.read(path.read_bytes())
    rows = list(rows)
    for row in rows:
        swapped = row._replace(actor="organiser", command={"type": "end" if row.command["type"] == "bell" else "bell"})
        with pytest.raises(export.BadLog) as caught:
            verify([*rows[: row.seq - 1], swapped], header["secret"])
        assert (caught.value.seq, caught.value.problem in ("refused", "events")) == (row.seq, True)


def test_every_event_type_is_in_a_golden_log():
    stored = {event["type"] for path in LOGS for row in rows_of(path) for event in row.events}
    assert stored == set(EVENT_TYPES)


def test_a_secret_always_gives_the_same_shuffle():
    golden = json.loads((GOLDEN / "shuffle.json").read_text())
    shuffler = Shuffler(golden["secret"], golden["entropy"])
    assert shuffler.shuffle(reversed(DECK), golden["label"]) == golden["order"].split()
    assert shuffler.pick(93, "starter:1:1") == golden["pick"]


def test_every_order_is_as_likely_as_another():
    shuffler = Shuffler("00" * 32)
    orders = Counter(tuple(shuffler.shuffle(["R1", "R2", "R3"], str(label))) for label in range(6000))
    assert len(orders) == 6
    # Chi-squared with five degrees of freedom passes 20.5 once in a thousand times.
    assert sum((count - 1000) ** 2 / 1000 for count in orders.values()) < 20.5
