"""The two statements that read and append. Each serves any number of matches in one round trip."""

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, TypeVar

import orjson

from engine import State
from engine.events import Event
from engine.log import deals

LATEST = 2**31 - 1
T = TypeVar("T")


class Read(NamedTuple):
    """Rows up to `until`: those past `after` or, with no `after`, from the deal of the round that holds `at`."""

    match_id: str
    after: int | None = None
    at: int = LATEST
    until: int = LATEST
    actor: str | None = None
    command_id: str | None = None


class Found(NamedTuple):
    head: int
    status: str
    fault: str
    served_at: int
    recovered_at: int
    made_up_at: int
    answered: int | None  # the sequence number that this actor's command id already has
    rows: list[tuple[int, int, list[Event]]]  # seq, at, events
    # These three come only with rows that begin at a deal.
    secret: str
    started: Any
    bots: dict[str, str]


class Append(NamedTuple):
    """Answered with True if the row was committed, and False if another got there first or its id is taken."""

    match_id: str
    state: State
    events: list[Event]
    actor: str
    command: dict[str, Any]
    command_id: str | None
    due_at: int | None


# Work asks for what it needs by yielding, so that the same code runs under Django's connection and under asyncio.
Work = Generator[Read | Append, Any, T]

READ = """
SELECT m.head, m.status, m.fault,
    coalesce((SELECT served_at FROM matches_pulse WHERE id = 1), 0),
    coalesce((SELECT recovered_at FROM matches_pulse WHERE id = 1), 0),
    coalesce((SELECT made_up_at FROM matches_pulse WHERE id = 1), 0),
    (SELECT seq FROM matches_entry WHERE match_id = m.id AND actor = w.actor AND command_id = w.command_id),
    (SELECT '[' || string_agg(concat('[', seq, ',', at, ',', events, ']'), ',' ORDER BY seq) || ']'
        FROM matches_entry WHERE match_id = m.id AND seq <= w.until AND seq >= coalesce(
            w.after + 1, (SELECT max(seq) FROM matches_entry WHERE match_id = m.id AND deals AND seq <= w.upto))),
    CASE WHEN w.after IS NULL THEN json_build_array(
        m.secret,
        (SELECT events -> 0 FROM matches_entry WHERE match_id = m.id AND seq = 1),
        (SELECT coalesce(json_object_agg(number, bot), '{}') FROM matches_seat WHERE match_id = m.id AND bot <> '')
    )::text END
FROM ROWS FROM (json_to_recordset(%s::json) AS (id text, after int, upto int, until int, actor text, command_id text))
    WITH ORDINALITY AS w(id, after, upto, until, actor, command_id, number)
LEFT JOIN matches_match m ON m.id = w.id
ORDER BY w.number
"""

# The primary key lets only one row take a sequence number, and the check on `head` rules out a gap. Every writer locks
# the match first, so the insert never waits. The answer has each match that was locked, and whether its row was added.
_APPEND = """
WITH new AS (
    SELECT * FROM jsonb_to_recordset(%s::jsonb) AS (
        id text, seq int, at bigint, actor text, command_id text, command jsonb, events jsonb,
        deals boolean, status text, due_at bigint)
), locked AS (
    SELECT new.*, m.head = new.seq - 1 AND m.fault = '' AS follows
    FROM new JOIN matches_match m ON m.id = new.id FOR NO KEY UPDATE OF m {}
), added AS (
    INSERT INTO matches_entry (match_id, seq, at, actor, command_id, command, events, deals)
    SELECT id, seq, at, actor, command_id, command, events, deals FROM locked WHERE follows
    ON CONFLICT DO NOTHING
    RETURNING match_id
), moved AS (
    UPDATE matches_match m SET head = locked.seq, status = locked.status, due_at = locked.due_at
    FROM locked WHERE m.id = locked.id AND locked.id IN (SELECT match_id FROM added)
)
SELECT id, id IN (SELECT match_id FROM added) FROM locked
"""
APPEND_ALONE = _APPEND.format("")
# A statement that many matches share waits for none of them.
APPEND = _APPEND.format("SKIP LOCKED")


def read_argument(reads: Sequence[Read]) -> str:
    names = ("id", "after", "upto", "until", "actor", "command_id")
    return orjson.dumps([dict(zip(names, read, strict=True)) for read in reads]).decode()


def read_answers(reads: Sequence[Read], rows: list[Any]) -> list[Found | None]:
    return [
        None
        if head is None
        else Found(
            head,
            status,
            fault,
            served_at,
            recovered_at,
            made_up_at,
            answered,
            orjson.loads(log or "[]"),
            *(orjson.loads(start) if start else ("", None, {})),
        )
        for head, status, fault, served_at, recovered_at, made_up_at, answered, log, start in rows
    ]


def _first_for_each_match(appends: Sequence[Append]) -> dict[str, Append]:
    """Two commands for one match that arrive together are a race like any other: the later one decides again."""
    return {append.match_id: append for append in reversed(appends)}


def append_argument(appends: Sequence[Append]) -> str:
    rows = [
        {
            "id": append.match_id,
            "seq": append.state.seq,
            "at": append.state.now,
            "actor": append.actor,
            "command_id": append.command_id,
            "command": append.command,
            "events": append.events,
            "deals": deals(append.events),
            "status": append.state.status,
            "due_at": append.due_at,
        }
        for append in _first_for_each_match(appends).values()
    ]
    return orjson.dumps(rows).decode()


def append_answers(appends: Sequence[Append], rows: list[Any]) -> list[bool | None]:
    """None for a match that someone else has locked."""
    sent, added = _first_for_each_match(appends), dict(rows)
    return [added.get(append.match_id) and sent[append.match_id] is append for append in appends]
