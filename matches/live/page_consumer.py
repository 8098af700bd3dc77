"""`/ws/page/`: tells a page when something that it follows has changed."""

import asyncio
from contextlib import suppress

import orjson
from django.core.signing import BadSignature
from django.http import QueryDict
from django.utils.translation import gettext as _

from engine import Malformed
from matches.common import limits
from matches.common.errors import Refused
from matches.live import topics
from matches.live.caller import find_user
from matches.live.followers import Page, followers
from matches.live.sockets import GONE, Socket
from matches.service import refusals

# The client connects again, and so proves again who it is.
CONNECT_AGAIN = 1012


class PageConsumer(Socket):
    admits_outsiders = True  # Those with a permit, from a page that let them in.

    async def serve(self) -> None:
        user_id = (await self.let_in(find_user)).pk
        query = QueryDict(self.scope["query_string"])
        try:
            owner, keys = topics.read_permit(query.get("permit", ""))
        except BadSignature:
            raise refusals.malformed(Malformed("permit", "bad_value", '"..."')) from None
        if owner != user_id:
            raise Refused("unauthorized", _("You have been logged out."), 401)
        page = Page(user_id, keys, query.dict())
        with self.counted(user_id):
            followers.pages.add(page)
            followers.wake()
            writer = asyncio.create_task(self._write(page))
            try:
                while (await self.base_receive())["type"] == "websocket.receive":
                    limits.spend("command", user_id or id(page))
                    page.answer()
            finally:
                writer.cancel()
                followers.pages.discard(page)

    async def _write(self, page: Page) -> None:
        with suppress(*GONE):
            while await page.woken.wait() and not page.must_sign_in_again:
                page.woken.clear()
                while page.unsent:
                    await self.send(orjson.dumps(page.unsent.pop(next(iter(page.unsent)))).decode())
            followers.pages.discard(page)
            await self.close(CONNECT_AGAIN)
