"""Tells web processes that something has changed. A ring may be lost: the log and the heartbeat make up for it."""

import asyncio
import logging
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

GROUP = "tables"
PATIENCE_SECONDS = 1
# A notification in PostgreSQL holds 8,000 bytes.
MATCHES_A_RING = 300

Message = dict[str, Any]


async def ring(message: Message) -> None:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await get_channel_layer().group_send(GROUP, message)  # type: ignore[union-attr]
    except Exception as error:
        logger.warning("A ring was lost: %s", type(error).__name__)


def moved_messages(heads: dict[str, int]) -> Iterator[Message]:
    items = iter(heads.items())
    while some := dict(islice(items, MATCHES_A_RING)):
        yield {"type": "moved", "heads": some}


def _ring_on_commit(message: Message) -> None:
    transaction.on_commit(partial(async_to_sync(ring), message))


def moved(heads: dict[str, int]) -> None:
    for message in moved_messages(heads):
        _ring_on_commit(message)


def seating_changed(match_id: str) -> None:
    _ring_on_commit({"type": "seating", "matches": [match_id]})


def announce(match_id: str, frame: Message) -> None:
    """Send a small frame to the match's sockets that asked for `social=1`."""
    _ring_on_commit({"type": "announce", "match": match_id, "frame": frame})


def recheck(user_id: int) -> None:
    """Make this user's sockets authenticate again, and close if they can't."""
    _ring_on_commit({"type": "recheck", "user": user_id})


def club_changed() -> None:
    _ring_on_commit({"type": "club"})
