"""The manual's tables say what the code does."""

import doctest
import re
from pathlib import Path

from engine import PRESETS, redact, view
from engine.events import Carried
from engine.evolve import EVENT_TYPES
from tests.engine.chaos import chaotic_match
from tests.engine.notation import Table

DOCS = Path(__file__).parents[2] / "docs"


def table_under(page, heading):
    section = (DOCS / page).read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("| `")]


def names(cell):
    return re.findall(r"`(\w+)`", cell)


def test_the_python_example_runs():
    result = doctest.testfile(str(DOCS / "engine.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_options_are_listed_with_both_presets():
    for name, column in (("party", -2), ("classic", -1)):
        listed = {names(row[0])[0]: row[column].strip(" `") for row in table_under("rules.md", "Options")}
        assert listed == {option: str(value).lower() for option, value in PRESETS[name].as_json().items()}


def test_every_field_of_a_view_is_listed():
    listed = {name for row in table_under("engine.md", "Views") for name in names(row[0])}
    assert listed == view(Table("R1", "B9").state, 0).keys()


def test_every_event_is_listed_with_who_sees_each_field():
    listed = {names(row[0])[0]: [set(names(cell)) for cell in row[1:4]] for row in table_under("engine.md", "Events")}
    assert listed.keys() == set(EVENT_TYPES)
    events = {event["type"]: event for seed in range(120) for row in chaotic_match(seed).rows for event in row.events}
    for kind, event in events.items():
        fields = event.keys() - {"type", *Carried.__optional_keys__}
        public, own = (fields & redact(event, viewer).keys() for viewer in (None, event.get("seat")))
        assert listed[kind] == [public, own - public, fields - own], kind
