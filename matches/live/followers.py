"""The pages that are open on this process, and telling each when something that it follows has changed.

The database is asked once for all of a topic's followers, so a crowd costs it no more queries than one page does.
"""

import asyncio
import logging
import secrets
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.utils import timezone

from matches.common.errors import Refused
from matches.live import lookups
from matches.live.topics import Go, Key, Topic, version_of

logger = logging.getLogger(__name__)

LOOK_SECONDS = 1
SHORTEST_GAP_SECONDS = 0.1
HURRIED_PING_SECONDS = 0.9
# Each page that is told makes a request, so a topic's crowd is told by turns.
TOLD_A_SECOND = 60
# A table's players set off together, so that it is dealt while others load, and not with all the rest at the end.
DESTINATION_GAP_SECONDS = 0.005


class Page:
    """One page's socket. A newer frame replaces an unsent one of its kind, so a slow client piles nothing up."""

    def __init__(self, user_id: int | None, keys: dict[Topic, Key], versions: Mapping[str, str]) -> None:
        self.user_id = user_id
        self.keys = keys
        self.versions = {topic: versions.get(topic.name) for topic in keys}
        self.told_at = 0.0
        self.unsent: dict[object, dict[str, Any]] = {}
        self.woken = asyncio.Event()
        self.must_sign_in_again = False
        self._ping_seconds = min((topic.ping_seconds for topic in keys), default=Topic.ping_seconds)
        self._pinged_at: datetime | None = None
        self._awaits_answer = False
        self.is_hurried = False
        # When the ping was sent that the page last answered, for each topic that has yet to be told.
        self.answered_for: dict[Topic, datetime] = {}

    def tell(self, kind: object, frame: dict[str, Any]) -> None:
        self.unsent[kind] = frame
        self.woken.set()

    def ping(self, now: datetime) -> None:
        seconds = HURRIED_PING_SECONDS if self.is_hurried else self._ping_seconds
        is_due = self._pinged_at is None or (now - self._pinged_at).total_seconds() >= seconds
        if is_due and not self._awaits_answer:
            self._pinged_at, self._awaits_answer = now, True
            self.tell("ping", {"ping": True})

    def answer(self) -> None:
        self._awaits_answer = False
        if self._pinged_at:
            self.answered_for = {topic: self._pinged_at for topic in self.keys if topic.present}


class Followers:
    def __init__(self) -> None:
        self.pages: set[Page] = set()
        self._woken = asyncio.Event()
        self._thread = lookups.Thread("topics")
        self._looked_at: defaultdict[Topic, float] = defaultdict(float)
        # For each key: its version, and a random name for that change, under which pages share what is rendered.
        self._changes: dict[Topic, dict[Key, tuple[str, str]]] = {}

    def wake(self) -> None:
        if self.pages:
            self._woken.set()

    def recheck(self, user_id: int) -> None:
        for page in self.pages:
            if page.user_id == user_id:
                page.must_sign_in_again = True
                page.woken.set()

    async def keep_told(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), LOOK_SECONDS if self.pages else None)
            self._woken.clear()
            began = time.monotonic()
            await self._look()
            # However often a crowd rings, looking takes a fifth of the time at most.
            await asyncio.sleep(min(LOOK_SECONDS, max(SHORTEST_GAP_SECONDS, 4 * (time.monotonic() - began))))

    async def _look(self) -> None:
        by_topic: defaultdict[Topic, list[Page]] = defaultdict(list)
        for page in self.pages:
            for topic in page.keys:
                by_topic[topic].append(page)
        self._changes = {topic: changes for topic, changes in self._changes.items() if topic in by_topic}
        for topic, pages in by_topic.items():
            if (passed := time.monotonic() - self._looked_at[topic]) >= topic.gap_seconds:
                self._looked_at[topic] = time.monotonic()
                try:
                    await self._tell(topic, pages, max(1, round(TOLD_A_SECOND * min(passed, 2))))
                    await self._note_present(topic, pages)
                except Refused:
                    pass  # The database is down.
                except Exception:
                    logger.exception("The topic %s failed", topic.name)
        now = timezone.now()
        for page in self.pages:
            page.ping(now)

    async def _tell(self, topic: Topic, pages: list[Page], most: int) -> None:
        keys = {page.keys[topic] for page in pages}
        facts, known = await self._thread.run(topic.facts, keys), self._changes.get(topic, {})
        changes = self._changes[topic] = {}
        for key in keys:
            version = version_of(facts.get(key))
            changes[key] = known[key] if key in known and known[key][0] == version else (version, secrets.token_hex(8))
        turns: dict[Go, int] = {}
        loop = asyncio.get_running_loop()
        for page in sorted(pages, key=lambda page: page.told_at):
            key = page.keys[topic]
            version, change = changes[key]
            if topic.hurry:
                page.is_hurried = topic.hurry(facts.get(key))
            if isinstance(fact := facts.get(key), Go):
                delay = turns.setdefault(fact, len(turns)) * DESTINATION_GAP_SECONDS
                loop.call_later(delay, page.tell, "go", {"go": fact.url})
                page.keys = {other: key for other, key in page.keys.items() if other is not topic}
            elif page.versions[topic] != version and most:
                most -= 1
                page.versions[topic], page.told_at = version, time.monotonic()
                page.tell(topic, {"changed": topic.name, "version": version, "change": change})

    async def _note_present(self, topic: Topic, pages: list[Page]) -> None:
        if topic.present is None:
            return
        answered: defaultdict[datetime, list[Key]] = defaultdict(list)
        for page in pages:
            if (pinged_at := page.answered_for.pop(topic, None)) and topic in page.keys:
                answered[pinged_at].append(page.keys[topic])
        for asked_at, keys in sorted(answered.items()):
            await self._thread.run(topic.present, keys, asked_at)


followers = Followers()
