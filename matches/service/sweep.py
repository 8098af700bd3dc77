"""The sweep: does whatever has fallen due. `Match.due_at` is the only timer, so nothing is lost with a process."""

import time

from django.db import InterfaceError, OperationalError, connection
from django.db.models import QuerySet

from matches.common import server_time
from matches.models import LIVE, Match, Status
from matches.service import bot_moves, lobby, pace, play
from matches.service.faults import set_aside
from matches.store import loading
from matches.store.blocking import run_together
from matches.store.statements import Work

BATCH = 250
SILENCE_MS = play.SILENCE_MS


def mark(column: str) -> str:
    """SQL that records a sign of life at the time given, and notes a recovery if the last was long ago."""
    return f"""
        INSERT INTO matches_pulse AS pulse (id, {column}) VALUES (1, %s)
        ON CONFLICT (id) DO UPDATE SET
            {column} = greatest(pulse.{column}, excluded.{column}),
            recovered_at = CASE WHEN pulse.{column} BETWEEN 1 AND excluded.{column} - {SILENCE_MS}
                THEN excluded.{column} ELSE pulse.recovered_at END
        RETURNING served_at
    """


def handle_due(linger_ms: int = 0) -> None:
    """Safe to run twice at once. It stays up to `linger_ms` for what is about to fall due, to be prompt."""
    leave_at = server_time.now() + linger_ms
    while _players_can_reach_us():
        soon = _timed().filter(due_at__lte=leave_at).order_by("due_at")
        waiting = list(soon.values_list("id", "status", "due_at")[:BATCH])
        if not waiting:
            return
        time.sleep(max(0, (waiting[0][2] or 0) - server_time.now()) / 1000)
        now = server_time.now()
        _handle_all([(match_id, status) for match_id, status, due_at in waiting if (due_at or 0) <= now])
        if len(waiting) < BATCH and server_time.now() >= leave_at:
            return


def _timed() -> QuerySet[Match]:
    return Match.objects.filter(ended_at=None, status__in=LIVE, fault="")


def _players_can_reach_us() -> bool:
    """While no web process is alive nobody can move, so no clock may run out."""
    now = server_time.now()
    with connection.cursor() as cursor:
        cursor.execute(mark("swept_at"), [now])
        (served_at,) = cursor.fetchone()
    return bool(served_at == 0 or now - served_at < SILENCE_MS)


def _handle_all(due: list[tuple[str, str]]) -> None:
    _handle_running([match_id for match_id, status in due if status != Status.OPEN])
    for match_id, status in due:
        if status == Status.OPEN:
            try:
                lobby.start_or_expire(match_id)
            except Exception as error:
                set_aside(match_id, error)


def _handle_running(match_ids: list[str]) -> None:
    try:
        run_together({match_id: _handle_match(match_id) for match_id in match_ids}, set_aside)
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:  # A statement that they shared failed. Alone, only the match at fault fails again.
        if len(match_ids) == 1:
            return set_aside(match_ids[0], error)
        for match_id in match_ids:
            _handle_running([match_id])


def _handle_match(match_id: str) -> Work[None]:
    """If the append loses a race, the winner's row has set the next `due_at`."""
    table, found = yield from loading.latest(match_id)
    if table is None:
        raise RuntimeError("the match is in play, but has no log")
    state, now = table.state, server_time.now()
    wake = pace.bots_wake_at(state)
    if play.is_due(state, now):
        yield play.settle_clock(match_id, table, found, now)
    elif wake is not None and wake > now:
        _wait_until(match_id, state.seq, wake)
    elif wake is not None and (move := bot_moves.next_move(state, found, now)):
        yield play.must_accept(match_id, table, move, now)
    else:
        _wait_until(match_id, state.seq, state.due)


def _wait_until(match_id: str, head: int, due_at: int | None) -> None:
    Match.objects.filter(id=match_id, head=head).update(due_at=due_at)
