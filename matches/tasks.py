from typing import Any

from celery import shared_task
from django.db.models import QuerySet

from matches.common import server_time
from matches.models import LIVE, Match
from matches.service import bot_moves, pace, results
from matches.service.sweep import handle_due

SWEEP_EVERY_MS = 500
LINGER_MS = 400
# A message that has waited this long has been followed by others.
BOTS_EXPIRE_SECONDS = 30


@shared_task
def sweep() -> None:
    handle_due(LINGER_MS, _ask_bots)


@shared_task
def move_bots(match_id: str) -> None:
    state = bot_moves.move(match_id)
    wake = state and pace.bots_wake_at(state)
    # The next sweep might come too late for the next move.
    if state and wake and wake < server_time.now() + SWEEP_EVERY_MS and bot_moves.hand_over(match_id, state, wake):
        _ask_bots(match_id, wake)


def _ask_bots(match_id: str, at: int | None = None) -> None:
    later: dict[str, Any] = {} if at is None else {"eta": server_time.as_datetime(at + 1)}
    move_bots.apply_async((match_id,), expires=BOTS_EXPIRE_SECONDS, **later)


@shared_task
def record_results() -> None:
    results.record_pending()


def unrecorded() -> QuerySet[Match]:
    """Beat sends `record_results` only while there is one of these."""
    return Match.objects.filter(ended_at=None, fault="").exclude(status__in=LIVE)
