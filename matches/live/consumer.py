"""`/ws/matches/ID/`: lets a client in, and takes its commands."""

import asyncio
import logging
from contextlib import suppress

from django.utils.translation import gettext as _

from matches.common import limits, server_time
from matches.common.errors import Refused
from matches.live import lookups
from matches.live.caller import find_place
from matches.live.feed import Feed
from matches.live.hub import hub
from matches.live.sockets import GONE, Socket
from matches.service import arrivals, incoming, play, refusals
from matches.service.arrivals import Randomness

logger = logging.getLogger(__name__)

SERVER_ERROR = 1011
RETRY_SECONDS = 0.5

store_randomness = lookups.Batch(arrivals.add_randomness, longest_pause=0.5)


class MatchConsumer(Socket):
    admits_outsiders = True  # Those with a seat or a key.
    feed: Feed
    _adding: asyncio.Task[None] | None = None

    async def serve(self) -> None:
        place = await self.let_in(find_place)
        after = self.caller.resume_after()
        with self.counted(place.user_id):
            self.feed = Feed(self.caller, place, self.base_send)
            del place  # A socket may stay for hours.
            writer = None
            try:
                await self.feed.open(after)
                writer = asyncio.create_task(self._write())
                while (message := await self.base_receive())["type"] == "websocket.receive":
                    await self.receive(message.get("text"), message.get("bytes"))
            finally:
                if writer:
                    writer.cancel()
                self.feed.close()

    async def _write(self) -> None:
        with suppress(*GONE):
            try:
                await self.feed.run()
            except Refused as refused:
                await self.hang_up(refused)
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
            if type(sent) is dict and sent.get("type") == "entropy":
                self._add_randomness(incoming.read_entropy(sent.get("entropy")))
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

    def _add_randomness(self, entropy: str) -> None:
        """A crowd sends its randomness together, and a request each would cost nearly as much as their pages."""
        if self.feed.user_id and self.feed.seat is not None and not self.feed.match.head and not self._adding:
            self._adding = asyncio.create_task(_store(Randomness(self.caller.match_id, self.feed.user_id, entropy)))


async def _store(sent: Randomness) -> None:
    while True:
        with suppress(Refused):  # The database is down.
            if await store_randomness.ask(sent):
                return
        await asyncio.sleep(RETRY_SECONDS)
