"""Keeps a web process's copy of the club's settings fresh, away from any request."""

import asyncio
from contextlib import suppress

from matches.club import copy
from matches.live import lookups

# In case a ring is lost.
RENEW_SECONDS = 30

changed = asyncio.Event()
_thread = lookups.Thread("club")


async def keep_fresh() -> None:
    while True:
        changed.clear()
        await _thread.run(copy.renew)
        with suppress(TimeoutError):
            await asyncio.wait_for(changed.wait(), RENEW_SECONDS)
