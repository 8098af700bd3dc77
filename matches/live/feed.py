"""What goes out on one socket. One task writes it all, so a slow client holds up nobody but itself."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import orjson
from django.utils import translation
from django.utils.translation import gettext as _

from engine import State, redact, view
from engine.log import Step
from matches.common import errors, server_time
from matches.common.errors import Refused
from matches.live import for_browsers
from matches.live.caller import AtTable, Caller, find_place
from matches.live.hub import hub
from matches.store import loading

Send = Callable[[dict[str, Any]], Awaitable[None]]

MOST_ANNOUNCEMENTS = 50
# In case the ring that told of a log-out was lost, or the session has simply run out.
RECHECK_SECONDS = 600
RETRY_SECONDS = 0.5


class Feed:
    def __init__(self, caller: Caller, place: AtTable, send: Send) -> None:
        self.caller = caller
        self.user_id = place.user_id
        self.seat = place.seat
        # Until play starts a player can get up, be removed or be given another number.
        self.seat_is_final = place.head > 0
        self._send = send
        self._seq = 0
        self._state: State | None = None
        self._names: Sequence[str] = ()
        self._race = False
        self._roster_digest = 0
        self._woken = asyncio.Event()
        self._extras: deque[dict[str, Any]] | None = deque(maxlen=MOST_ANNOUNCEMENTS) if caller.social else None
        self._must_look = False
        self._looking: asyncio.Task[None] | None = None
        self._refused: Refused | None = None
        self._looked_at = time.monotonic()
        self.match = hub.enter(caller.match_id, self)
        self.match.heard(place.head)
        self._show(place)
        if place.seat is None:  # A player's arrival brings a fresh look anyway.
            self.look_again()

    def close(self) -> None:
        if self._looking:
            self._looking.cancel()
        hub.leave(self.match, self)

    def wake(self) -> None:
        self._woken.set()

    def beat(self) -> None:
        if self.caller.social:
            self.announce({"now": server_time.now()})
        if time.monotonic() - self._looked_at > RECHECK_SECONDS:
            self.recheck()

    def look_again(self) -> None:
        if self.caller.social:
            self.recheck()

    def recheck(self) -> None:
        """Frames go on meanwhile."""
        self._must_look = True
        if self._looking is None:
            # The hub's own context has no language.
            with translation.override(self.caller.language):
                self._looking = asyncio.create_task(self._keep_looking())

    async def _keep_looking(self) -> None:
        try:
            while self._must_look and not self._refused:
                self._must_look = False
                try:
                    await self.look()
                except Refused as refused:
                    if refused.status == 503:
                        self._must_look = True
                        await asyncio.sleep(RETRY_SECONDS)
        finally:
            self._looking = None

    def announce(self, frame: dict[str, Any]) -> None:
        if self._extras is not None:
            self._extras.append(frame)
            self.wake()

    def send(self, frame: dict[str, Any]) -> Awaitable[None]:
        return self._send({"type": "websocket.send", "text": orjson.dumps(frame).decode()})

    async def open(self, after: int | None) -> None:
        """Send the present state, unless the client is resuming from a sequence number that exists."""
        if after is not None and after <= self.match.head:
            self._seq = after
        elif self.seat_is_final and (state := await hub.runner.run(loading.present(self.caller.match_id))):
            await self.send(self._frame(Step(state, [])))
        else:
            await self.send({"seq": 0, "events": [], "view": None})
        self.announce({"now": server_time.now()})

    async def run(self) -> None:
        """Raises `Refused` if the client may no longer watch."""
        while True:
            self._woken.clear()
            try:
                await self._catch_up()
            except Refused as refused:
                if refused.status != 503:
                    raise
                await asyncio.sleep(RETRY_SECONDS)
            else:
                await self._woken.wait()

    async def _catch_up(self) -> None:
        match = self.match
        self._stop_if_refused()
        if match.head and not self.seat_is_final:
            await self.look()
        while self.seat_is_final and self._seq < match.head:
            recent = match.recent.get(self._seq + 1)
            steps = [recent] if recent else await match.read(self._seq, self._state)
            if not steps:
                raise errors.no_such_match()  # The database was restored from under us.
            for step in steps:
                self._stop_if_refused()
                await self.send(self._frame(step))
                if self.caller.social and not recent:
                    await asyncio.sleep(0)  # These frames take longer to make, and a page of them would hold up moves.
        while self._extras:
            await self.send(self._extras.popleft())

    def _frame(self, step: Step) -> dict[str, Any]:
        state, seat = step.state, self.seat
        self._seq, self._state = state.seq, state
        events = [redact(event, seat) for event in step.events]
        frame = {"seq": state.seq, "events": events, "view": view(state, seat)}
        if not self.caller.social:
            return frame
        return frame | for_browsers.additions(state, events, seat, self._names, self._race)

    def _stop_if_refused(self) -> None:
        if self._refused:
            raise self._refused

    async def look(self) -> None:
        """Authenticate again, and find the seat again."""
        place = await find_place.ask(self.caller)
        if not isinstance(place, Refused) and place.user_id != self.user_id:
            place = Refused("unauthorized", _("You have been logged out."), 401)
        if isinstance(place, Refused):
            # Commands that are already on their way no longer count.
            hub.note_presence(self.caller.match_id, self)
            self.seat, self._refused = None, place
            self.wake()
            raise place
        self._looked_at = time.monotonic()
        if not self.seat_is_final:
            self.seat, self.seat_is_final = place.seat, place.head > 0
            if self.seat_is_final:
                hub.note_presence(self.caller.match_id, self)
                self.wake()
        self._show(place)

    def _show(self, place: AtTable) -> None:
        if place.roster and (digest := hash(orjson.dumps(place.roster))) != self._roster_digest:
            self._roster_digest, self._names = digest, [player["short_name"] for player in place.roster["players"]]
            self._race = place.roster["race"]
            self.announce({"table": place.roster})
