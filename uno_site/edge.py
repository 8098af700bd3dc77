"""The outermost ASGI layer. It reads each body whole, within its limit, before the request may have a thread."""

import asyncio
import io
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.template.defaultfilters import filesizeformat
from django.utils import translation
from django.utils.translation import gettext as _

from matches.club.middleware import language_of
from uno_site import metrics
from uno_site.handler import Answer, Handler
from uno_site.lanes import Overloaded
from uno_site.notices import RETRY_SECONDS, is_api, notice

Message = Any
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Receive, Send], Awaitable[None]]

BODY_SECONDS = 120
_busy: dict[tuple[str, bool, bool], Answer] = {}


def body_limit(path: str) -> int:
    uploads = settings.UNO_UPLOAD_LIMITS.items()
    return next((limit for pattern, limit in uploads if re.match(pattern, path)), settings.UNO_BODY_LIMIT)


def guard(handler: Handler, inner: Application) -> Application:
    """`handler` answers requests, and `inner` takes sockets and the lifespan."""

    async def application(scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            with suppress(ConnectionResetError):
                try:
                    status, headers, body = await _request(handler, scope, receive)
                except Overloaded:
                    status, headers, body = _refusal(scope, 503)
                await send({"type": "http.response.start", "status": status, "headers": headers})
                await send({"type": "http.response.body", "body": body})
        elif scope["type"] == "websocket":
            with metrics.SOCKETS.track_inprogress():
                await inner(scope, receive, send)
        else:
            await inner(scope, receive, send)

    return application


async def _request(handler: Handler, scope: Any, receive: Receive) -> Answer:
    # PostgreSQL can't hold a NUL, so no address with one names anything.
    if "\0" in scope["path"] or b"%00" in scope["query_string"] or not scope["query_string"].isascii():
        return _refusal(scope, 400)
    if Handler.is_for_file(scope):
        return await handler.file(scope)
    limit = body_limit(scope["path"])
    if any(name == b"content-length" and int(value) > limit for name, value in scope["headers"]):
        return _refusal(scope, 413)
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while len(body) <= limit:  # A chunked body states no length.
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ConnectionResetError
                body += message.get("body", b"")
                if not message.get("more_body"):
                    break
    except TimeoutError:
        return _refusal(scope, 408)
    if len(body) > limit:
        return _refusal(scope, 413)
    # Django and DRF take a body with no stated length for an empty one.
    headers = [header for header in scope["headers"] if header[0] not in (b"content-length", b"transfer-encoding")]
    scope = {**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))]}
    return await handler.answer(scope, bytes(body), gone=receive)


def _refusal(scope: Any, status: int) -> Answer:
    request = ASGIRequest({**scope, "query_string": b""}, io.BytesIO())
    language = language_of(request)
    if status != 503:
        return _worded(request, language, status)
    # Drawing each of a crowd's refusals would take the time that the others are waiting for.
    kind = (language, is_api(request), request.method == "GET")
    if kind not in _busy:
        _busy[kind] = _worded(request, language, status)
        asyncio.get_running_loop().call_later(RETRY_SECONDS, _busy.pop, kind)
    return _busy[kind]


def _worded(request: ASGIRequest, language: str, status: int) -> Answer:
    with translation.override(language):
        too_large = _("That is too large. The most that can be sent here is %(size)s.")
        code, message = {
            400: ("invalid", _("The address has a character in it that no address here can have.")),
            408: ("too_slow", _("That took too long to arrive. Try again.")),
            413: ("too_large", too_large % {"size": filesizeformat(body_limit(request.path))}),
            503: ("unavailable", _("The site is very busy just now, and nothing was done. Try again in a moment.")),
        }[status]
        response = notice(request, status, code, message)
    response["Content-Length"] = len(response.content)
    if status == 503:
        response["Retry-After"] = RETRY_SECONDS
    return Answer.of(response)
