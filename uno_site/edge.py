"""The outermost ASGI layer. Django reads a whole body before anything else, so limits on bodies are kept here."""

import asyncio
import io
import re
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.template.defaultfilters import filesizeformat
from django.utils import translation
from django.utils.translation import gettext as _

from uno_site import metrics
from uno_site.notices import notice

Message = Any
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Receive, Send], Awaitable[None]]

BODY_SECONDS = 120


def body_limit(path: str) -> int:
    uploads = settings.UNO_UPLOAD_LIMITS.items()
    return next((limit for pattern, limit in uploads if re.match(pattern, path)), settings.UNO_BODY_LIMIT)


def guard(inner: Application) -> Application:
    async def application(scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await _request(inner, scope, receive, send)
        elif scope["type"] == "websocket":
            with metrics.SOCKETS.track_inprogress():
                await inner(scope, receive, send)
        else:
            await inner(scope, receive, send)

    return application


async def _request(inner: Application, scope: Any, receive: Receive, send: Send) -> None:
    limit = body_limit(scope["path"])
    # PostgreSQL can't hold a NUL, so no address with one names anything.
    if "\0" in scope["path"] or b"%00" in scope["query_string"] or not scope["query_string"].isascii():
        return await _refuse(scope, send, 400)
    if any(name == b"content-length" and int(value) > limit for name, value in scope["headers"]):
        return await _refuse(scope, send, 413)
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while len(body) <= limit:  # A chunked body states no length.
                message = await receive()
                if message["type"] == "http.disconnect":
                    return None
                body += message.get("body", b"")
                if not message.get("more_body"):
                    break
    except TimeoutError:
        return await _refuse(scope, send, 408)
    if len(body) > limit:
        return await _refuse(scope, send, 413)
    # Django and DRF take a body with no stated length for an empty one.
    headers = [header for header in scope["headers"] if header[0] not in (b"content-length", b"transfer-encoding")]
    unread = [{"type": "http.request", "body": bytes(body)}]

    async def receive_whole() -> Message:
        return unread.pop() if unread else await receive()

    return await inner({**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))]}, receive_whole, send)


async def _refuse(scope: Any, send: Send, status: int) -> None:
    request = ASGIRequest({**scope, "query_string": b""}, io.BytesIO())
    with translation.override(translation.get_language_from_request(request)):
        too_large = _("That is too large. The most that can be sent here is %(size)s.")
        code, message = {
            400: ("invalid", _("The address has a character in it that no address here can have.")),
            408: ("too_slow", _("That took too long to arrive. Try again.")),
            413: ("too_large", too_large % {"size": filesizeformat(body_limit(scope["path"]))}),
        }[status]
        response = notice(request, status, code, message)
    response["Content-Length"] = len(response.content)
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
