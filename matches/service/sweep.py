"""The sweep: does whatever has fallen due. `Match.due_at` is the only timer, so nothing is lost with a process."""

import time
from collections.abc import Callable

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
                THEN excluded.{column} ELSE pulse.recovered_at END,
            made_up_at = CASE WHEN pulse.{column} BETWEEN 1 AND excluded.{column} - {SILENCE_MS}
                THEN greatest(pulse.made_up_at, 2 * excluded.{column} - pulse.{column}) ELSE pulse.made_up_at END
        RETURNING served_at
    """


def handle_due(linger_ms: int = 0, ask_bots: Callable[[str], object] = bot_moves.move) -> None:
    """Safe to run twice at once. It stays up to `linger_ms` for what is about to fall due, to be prompt.

    `ask_bots` is given each match whose bots have something to think about. The worker sends them a message.
    """
    leave_at = server_time.now() + linger_ms
    # A match that is still due after its turn was locked, and is left to the next sweep.
    tried: set[tuple[str, str, int | None]] = set()
    while _players_can_reach_us():
        soon = _timed().filter(due_at__lte=leave_at).order_by("due_at").values_list("id", "status", "due_at")
        waiting = [row for row in soon[: BATCH + len(tried)] if row not in tried][:BATCH]
        if not waiting:
            return
        time.sleep(max(0, (waiting[0][2] or 0) - server_time.now()) / 1000)
        now = server_time.now()
        due = [row for row in waiting if (row[2] or 0) <= now]
        tried.update(due)
        for match_id in _handle_all([(each, status) for each, status, _ in due]):
            ask_bots(match_id)
        if len(waiting) < BATCH and server_time.now() >= leave_at:
            return


def due_soon() -> QuerySet[Match]:
    """Matches to which a silence would matter. While there is none, the sweep runs just often enough to make none."""
    return _timed().filter(due_at__lte=server_time.IN_SQL + play.TIME_ENOUGH_MS)


def _timed() -> QuerySet[Match]:
    return Match.objects.filter(ended_at=None, status__in=LIVE, fault="")


def _players_can_reach_us() -> bool:
    """While no web process is alive nobody can move, so no clock may run out."""
    now = server_time.now()
    with connection.cursor() as cursor:
        cursor.execute(mark("swept_at"), [now])
        (served_at,) = cursor.fetchone()
    return bool(served_at == 0 or now - served_at < SILENCE_MS)


def _handle_all(due: list[tuple[str, str]]) -> list[str]:
    """Gives the matches whose bots are to think."""
    for_bots: list[str] = []
    _handle_running([match_id for match_id, status in due if status != Status.OPEN], for_bots)
    for match_id, status in due:
        if status == Status.OPEN:
            try:
                lobby.start_or_expire(match_id)
            except Exception as error:
                set_aside(match_id, error)
    return for_bots


def _handle_running(match_ids: list[str], for_bots: list[str]) -> None:
    try:
        run_together({match_id: _handle_match(match_id, for_bots) for match_id in match_ids}, set_aside)
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:  # A statement that they shared failed. Alone, only the match at fault fails again.
        if len(match_ids) == 1:
            return set_aside(match_ids[0], error)
        for match_id in match_ids:
            _handle_running([match_id], for_bots)


def _handle_match(match_id: str, for_bots: list[str]) -> Work[None]:
    """If the append loses a race, the winner's row has set the next `due_at`."""
    table, found = yield from loading.latest(match_id)
    if table is None:
        raise RuntimeError("the match is in play, but has no log")
    state, now = table.state, server_time.now()
    wake = pace.bots_wake_at(state)
    if play.is_due(state, now):
        yield play.settle_clock(match_id, table, found, now)
    elif wake is not None and wake > now:
        pace.wait_until(match_id, state.seq, wake)
    elif wake is None:
        pace.wait_until(match_id, state.seq, state.due)
    elif bot_moves.hand_over(match_id, state, now):
        for_bots.append(match_id)
