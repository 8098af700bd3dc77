from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from matches.live.consumer import MatchConsumer
from matches.live.hub import hub
from matches.live.page_consumer import PageConsumer


async def _nothing_here(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    hub.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await hub.stop()
    await send({"type": "lifespan.shutdown.complete"})


_routes: list[Any] = [
    re_path(r"^ws/matches/(?P<match_id>[^/]+)/\Z", MatchConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path(r"^ws/page/\Z", PageConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", _nothing_here),  # type: ignore[arg-type]
]
sockets = URLRouter(_routes)
