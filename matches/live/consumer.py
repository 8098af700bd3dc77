"""`/ws/matches/ID/`: lets a client in, and takes its commands."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import orjson
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.utils import translation
from django.utils.translation import gettext as _

from matches.common import errors, limits, server_time
from matches.common.errors import Refused
from matches.live.caller import Caller
from matches.live.feed import Feed
from matches.live.hub import hub
from matches.service import incoming, play, refusals

logger = logging.getLogger(__name__)

SERVER_ERROR = 1011
# What a server raises for a send to a client that has gone.
GONE = (OSError, RuntimeError)


class MatchConsumer(AsyncWebsocketConsumer):
    caller: Caller
    feed: Feed
    base_send: Any

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Replaces Channels' dispatch, which costs every message two tasks and a visit to the one database thread."""
        self.scope, self.base_send = scope, send
        await receive()
        self.caller = Caller(scope)
        translation.activate(self.caller.language)
        with suppress(*GONE):
            if self.caller.foreign and self.caller.token is None:
                await self._turn_away(Refused("forbidden", _("This site takes sockets only from its own pages."), 403))
                return
            try:
                await self._serve(receive)
            except Refused as refused:
                await self._hang_up(refused)

    async def _serve(self, receive: Any) -> None:
        await self.accept()
        after = self.caller.resume_after()
        try:
            user, viewer = await database_sync_to_async(self.caller.identify)()
        except (OperationalError, InterfaceError) as error:
            raise errors.unavailable() from error
        who = user.pk or self.caller.address
        most = limits.SOCKETS_A_USER if user.pk else limits.SOCKETS_AN_ADDRESS
        if settings.UNO_RATE_LIMITS and hub.sockets[who] >= most:
            raise Refused("too_many_sockets", _("You have too many connections open. Close some tabs."), 429)
        self.feed = Feed(self.caller, user.pk, viewer, self.base_send)
        del user, viewer  # A socket may stay for hours.
        hub.sockets[who] += 1
        writer = None
        try:
            await self.feed.open(after)
            writer = asyncio.create_task(self._write())
            while (message := await receive())["type"] == "websocket.receive":
                await self.receive(message.get("text"), message.get("bytes"))
        finally:
            if writer:
                writer.cancel()
            hub.leave(self.feed.match, self.feed)
            hub.sockets[who] -= 1
            if not hub.sockets[who]:
                del hub.sockets[who]

    async def _write(self) -> None:
        with suppress(*GONE):
            try:
                await self.feed.run()
            except Refused as refused:
                self.feed.seat = None  # Commands that are already on their way no longer count.
                await self._hang_up(refused)
            except GONE:
                raise
            except Exception:
                logger.exception("A socket's feed failed", extra={"match": self.caller.match_id})
                await self.close(SERVER_ERROR)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        feed, match_id, raw = self.feed, self.caller.match_id, bytes_data or (text_data or "").encode()
        who, reply = feed.user_id or self.caller.address, None
        try:
            if len(raw) > limits.COMMAND_BYTES:
                message = _("A command may be at most %(size)s bytes long.") % {"size": limits.COMMAND_BYTES}
                raise Refused("too_large", message, 413)
            sent = incoming.read_json(raw)
            reply = sent.get("id") if type(sent) is dict else None
            limits.spend("command", who)
            if reply is None and sent == {"type": "ping"}:
                return await feed.send({"now": server_time.now()})
            limits.spend("refusal", (who, match_id), 0)
            if not feed.seat_is_final:
                await feed.look()
            command, command_id = incoming.command_from(sent, feed.seat)
            if not feed.seat_is_final:
                raise refusals.by_the_rules(play.NOT_STARTED)
            answer = {"reply": reply, "seq": await hub.runner.run(play.submit(match_id, command, command_id))}
        except Refused as refused:
            answer = {"reply": reply, **refused.as_json()}
            if refused.status != 503:
                with suppress(Refused):
                    limits.spend("refusal", (who, match_id))
        return await feed.send(answer)

    async def _hang_up(self, refused: Refused) -> None:
        """A browser can't read a refused handshake, so the reason goes in a last frame and in the close code."""
        await self.send(orjson.dumps(refused.as_json()).decode())
        await self.close(4000 + refused.status, refused.code)

    async def _turn_away(self, refused: Refused) -> None:
        headers = [(b"content-type", b"application/json")]
        await self.base_send({"type": "websocket.http.response.start", "status": refused.status, "headers": headers})
        await self.base_send({"type": "websocket.http.response.body", "body": orjson.dumps(refused.as_json())})
