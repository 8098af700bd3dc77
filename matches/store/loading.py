"""Turning rows into states, by replay."""

from collections.abc import Iterator
from typing import NamedTuple

from engine import Shuffler, State
from engine.evolve import advance
from engine.log import Step, fast_forward, skip_to_deal
from matches.common import errors
from matches.store import cache
from matches.store.cache import CachedMatch
from matches.store.statements import Found, Read, Work


class Loaded(NamedTuple):
    table: CachedMatch | None  # None until play starts
    found: Found


def _read(read: Read) -> Work[Found]:
    found: Found | None = yield read
    if found is None:
        raise errors.no_such_match()
    return found


def _replay(found: Found, state: State | None) -> Iterator[Step]:
    for seq, at, events in found.rows:
        state = advance(state, seq, at, events) if state else skip_to_deal(found.started, seq, at, events)
        yield Step(state, events)


def _last(found: Found, state: State | None) -> State | None:
    if not found.rows:
        return state
    if state:
        return fast_forward(state, found.rows)
    return fast_forward(skip_to_deal(found.started, *found.rows[0]), found.rows[1:])


def latest(
    match_id: str, known: CachedMatch | None = None, actor: str | None = None, command_id: str | None = None
) -> Work[Loaded]:
    """The present state: the rows since `known`, or else this round's."""
    found = yield from _read(Read(match_id, known and known.state.seq, actor=actor, command_id=command_id))
    if known and found.head < known.state.seq:  # The database was restored, or a transaction rolled back.
        return (yield from latest(match_id, None, actor, command_id))
    state = _last(found, known and known.state)
    if state is None:
        return Loaded(None, found)
    if state.seq != found.head:  # No append could ever succeed.
        raise RuntimeError("the match's head disagrees with its log: run `manage.py rebuild`")
    return Loaded(
        CachedMatch(state, known.shuffler if known else Shuffler(found.secret, found.started["entropy"])), found
    )


def present(match_id: str) -> Work[State | None]:
    table, _ = yield from latest(match_id, cache.get(match_id))
    return table and table.state


def state_at(match_id: str, seq: int) -> Work[State | None]:
    return _last((yield from _read(Read(match_id, at=seq, until=seq))), None)


def steps(match_id: str, after: int, limit: int, known: State | None = None) -> Work[list[Step]]:
    """The next `limit` steps. `known`, if given, is the state at `after`."""
    read = Read(match_id, after if known else None, at=after + 1, until=after + limit)
    return [step for step in _replay((yield from _read(read)), known) if step.state.seq > after]
