"""A match's log, and replaying it."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from engine.events import Event
from engine.evolve import advance, apply
from engine.state import State


class Row(NamedTuple):
    """One accepted command. `actor` is a seat's number as text, "clock" or "organiser"."""

    seq: int
    at: int
    actor: str
    command: dict[str, Any]
    events: list[Event]


class Step(NamedTuple):
    """One sequence number: what happened, and the state that it left."""

    state: State
    events: list[Event]


def deals(events: Iterable[Event]) -> bool:
    """Whether replay can begin at this row, knowing only the match's first event."""
    return any(event["type"] in ("round_dealt", "position_set") for event in events)


def replay(rows: Iterable[Row], state: State | None = None) -> Iterator[Step]:
    """Every step of `rows`, from row 1 or from the `state` just before them."""
    state = state or State()
    for row in rows:
        state = advance(state, row.seq, row.at, row.events)
        yield Step(state, row.events)


def fast_forward(state: State, rows: Iterable[tuple[int, int, list[Event]]]) -> State:
    """The state after the last of these (seq, at, events). It keeps no step on the way, so it copies nothing."""
    state = state.mutable_copy()
    for state.seq, state.now, events in rows:
        for event in events:
            apply(state, event)
    return state.frozen_copy()


def skip_to_deal(started: Event, seq: int, at: int, events: list[Event]) -> State:
    """The state after a row that deals, from `match_started` and that row alone."""
    first = next(index for index, event in enumerate(events) if deals([event]))
    return advance(State(), seq, at, [started, *events[first:]])
