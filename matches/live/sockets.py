"""What every socket does: the handshake, its limits, and hanging up with a reason."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import orjson
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from matches.common import errors, limits
from matches.common.errors import Refused
from matches.live.caller import Caller, find_user
from matches.live.lookups import Batch
from matches.service import access

T = TypeVar("T")

# What a server raises for a send to a client that has gone.
GONE = (OSError, RuntimeError)

# By user or, for visitors, by address.
open_sockets: Counter[object] = Counter()


class Socket(AsyncWebsocketConsumer):
    # Whether `serve` itself decides what an outsider may have, on a members-only site.
    admits_outsiders = False
    caller: Caller
    base_send: Any
    base_receive: Any

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Replaces Channels' dispatch, which costs every message two tasks and a visit to the one database thread."""
        self.scope, self.base_receive, self.base_send = scope, receive, send
        await receive()
        self.caller = Caller(scope)
        translation.activate(self.caller.language)
        with suppress(*GONE):
            if self.caller.foreign and self.caller.token is None:
                await self._turn_away(Refused("forbidden", _("This site takes sockets only from its own pages."), 403))
                return
            try:
                if settings.UNO_ACCESS == "members" and not self.admits_outsiders:
                    await self._check_member()
                await self.serve()
            except Refused as refused:
                await self.hang_up(refused)

    async def serve(self) -> None:
        raise NotImplementedError

    async def _check_member(self) -> None:
        user = await find_user.ask(self.caller)
        if isinstance(user, Refused) or not access.may_see_club(user):
            await self.accept()
            raise user if isinstance(user, Refused) else errors.members_only(user.is_authenticated)

    async def let_in(self, find: Batch[Caller, T | Refused]) -> T:
        """Looks the caller up, and then accepts. A client that gives up meanwhile takes its question with it."""
        answer, gone = find.ask(self.caller), asyncio.ensure_future(self.base_receive())
        try:
            await asyncio.wait([answer, gone], return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise ConnectionResetError
        finally:
            answer.cancel()
            gone.cancel()
        await self.accept()
        if isinstance(found := answer.result(), Refused):
            raise found
        return found

    @contextmanager
    def counted(self, user_id: int | None) -> Iterator[None]:
        who = user_id or self.caller.address
        most = limits.SOCKETS_A_USER if user_id else limits.SOCKETS_AN_ADDRESS
        if settings.UNO_RATE_LIMITS and open_sockets[who] >= most:
            raise Refused("too_many_sockets", _("You have too many connections open. Close some tabs."), 429)
        open_sockets[who] += 1
        try:
            yield
        finally:
            open_sockets[who] -= 1
            if not open_sockets[who]:
                del open_sockets[who]

    async def hang_up(self, refused: Refused) -> None:
        """A browser can't read a refused handshake, so the reason goes in a last frame and in the close code."""
        await self.send(orjson.dumps(refused.as_json()).decode())
        await self.close(4000 + refused.status, refused.code)

    async def _turn_away(self, refused: Refused) -> None:
        headers = [(b"content-type", b"application/json")]
        await self.base_send({"type": "websocket.http.response.start", "status": refused.status, "headers": headers})
        await self.base_send({"type": "websocket.http.response.body", "body": orjson.dumps(refused.as_json())})
