"""The latest known state of the matches in play. It may be stale, and may be dropped at any moment."""

import threading
from collections import OrderedDict
from typing import NamedTuple

from engine import Shuffler, State

MOST_TABLES = 5000


class CachedMatch(NamedTuple):
    state: State
    shuffler: Shuffler


_tables: OrderedDict[str, CachedMatch] = OrderedDict()
_lock = threading.Lock()


def get(match_id: str) -> CachedMatch | None:
    return _tables.get(match_id)


def remember(match_id: str, state: State, shuffler: Shuffler | None = None) -> None:
    """With no `shuffler`, only a match that is already here is brought up to date."""
    with _lock:
        known = _tables.pop(match_id, None)
        if state.phase == "match_over":
            return
        if shuffler:
            _tables[match_id] = CachedMatch(state, shuffler)
        elif known:
            _tables[match_id] = known if known.state.seq > state.seq else CachedMatch(state, known.shuffler)
        if len(_tables) > MOST_TABLES:
            _tables.popitem(last=False)


def drop(match_id: str) -> None:
    with _lock:
        _tables.pop(match_id, None)


def clear() -> None:
    with _lock:
        _tables.clear()
