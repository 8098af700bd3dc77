import copy
import doctest
import importlib
import pickle
import pkgutil
from typing import get_args, get_type_hints

import pytest

import engine
from engine import State, evolve, redact
from engine.events import FORMAT, Event
from engine.evolve import EVENT_TYPES, UnknownEvent
from tests.engine.chaos import chaotic_match
from tests.engine.notation import Table


def test_states_cannot_be_changed():
    match = chaotic_match(0)
    for state in (match.states[0], match.states[-1], evolve(match.states[0], {"type": "bell_rung"})):
        with pytest.raises(AttributeError):
            state.debt = 2


def test_a_command_leaves_the_state_that_it_was_judged_on_alone():
    table = Table("R1 G1", "B9 B8")
    before = table.state
    table.do("0 play R1")
    assert (before.seq, before.top, before.hands[0]) == (0, "R5", ("G1", "R1"))


def test_a_copy_has_every_field_and_changes_alone():
    state = State(*range(len(State()._asdict())))
    frozen, mutable = state.frozen_copy(), state.mutable_copy()
    assert frozen == mutable == state
    state.debt = -1
    assert frozen == mutable != state


def test_a_state_can_be_copied_pickled_and_hashed():
    state = chaotic_match(0).states[-1]
    assert {copy.deepcopy(state), pickle.loads(pickle.dumps(state))} == {state}


def test_every_declared_event_can_be_replayed():
    declared = {get_args(get_type_hints(shape)["type"])[0] for shape in get_args(Event)}
    assert declared == set(EVENT_TYPES)


def test_events_have_exactly_their_declared_fields():
    shapes = {get_args(get_type_hints(shape)["type"])[0]: shape for shape in get_args(Event)}
    for seed in range(40):
        for row in chaotic_match(seed).rows:
            for event in row.events:
                shape = shapes[event["type"]]
                assert event.keys() - shape.__optional_keys__ == shape.__required_keys__
                assert redact(event, None)["type"] == event["type"]


def test_an_unknown_event_is_an_error():
    with pytest.raises(UnknownEvent, match="juggled"):
        evolve(State(), {"type": "juggled"})


def test_a_log_from_a_newer_version_is_an_error():
    with pytest.raises(UnknownEvent, match="format"):
        evolve(State(), {**chaotic_match(0).rows[0].events[0], "format": FORMAT + 1})


def test_the_examples_in_docstrings_are_true():
    names = [module.name for module in pkgutil.walk_packages(engine.__path__, "engine.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["engine", *names] if "__main__" not in name]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 10
