"""Runs Django's blocking views for the ASGI server: one visit to one thread, in one of two lanes."""

import asyncio
import io
import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http.response import HttpResponseBase

from uno_site.lanes import Lane

# Moves, monitors and files that are read only once never wait behind pages.
URGENT = re.compile(r"/api/v1/matches/[^/]+/commands/$|/healthz$|/metrics$")
UNCHANGING = re.compile(r"/static/|/language/[\w-]+\.js$")


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    @classmethod
    def of(cls, response: HttpResponseBase) -> "Answer":
        headers = [*response.items(), *(("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())]
        encoded = [(name.lower().encode(), value.encode("latin-1")) for name, value in headers]
        return cls(response.status_code, encoded, b"".join(response))


class Handler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self._pages = Lane("pages", settings.UNO_PAGE_THREADS)
        self._urgent = Lane("urgent", settings.UNO_URGENT_THREADS)
        self._files: dict[tuple[str, str, bool], asyncio.Task[Answer]] = {}

    @staticmethod
    def is_for_file(scope: Any) -> bool:
        is_whole = scope["method"] == "GET" and b"range" not in dict(scope["headers"])
        return is_whole and bool(UNCHANGING.match(scope["path"])) and not settings.DEBUG

    async def answer(self, scope: Any, body: bytes, gone: Callable[[], Awaitable[object]]) -> Answer:
        lane = self._urgent if URGENT.match(scope["path"]) else self._pages
        return await lane.run(partial(self._respond, scope, body), gone)

    def _respond(self, scope: Any, body: bytes) -> Answer:
        signals.request_started.send(sender=type(self), scope=scope)
        response = self.get_response(ASGIRequest(scope, io.BytesIO(body)))
        try:
            return Answer.of(response)
        finally:
            response.close()

    async def file(self, scope: Any) -> Answer:
        """A phone with a cold cache asks for dozens of files, so each is kept as it was first sent."""
        headers = dict(scope["headers"])
        gzipped = b"gzip" in headers.get(b"accept-encoding", b"")
        key = (scope["scheme"], scope["path"], gzipped)
        if (reading := self._files.get(key)) is None:
            plain = [(b"host", headers.get(b"host", b"")), (b"accept-encoding", b"gzip" if gzipped else b"identity")]
            read = partial(self._respond, {**scope, "headers": plain}, b"")
            reading = self._files[key] = asyncio.create_task(self._urgent.run(read, asyncio.Future))
            reading.add_done_callback(lambda done: _is_file(done) or self._files.pop(key))
        found = reading.result() if reading.done() else await asyncio.shield(reading)
        if found.status == 200 and (b"etag", headers.get(b"if-none-match")) in found.headers:
            return Answer(304, [each for each in found.headers if not each[0].startswith(b"content-")], b"")
        return found


def _is_file(read: asyncio.Task[Answer]) -> bool:
    return not read.cancelled() and not read.exception() and read.result().status == 200
