import os

import django
from asgiref.sync import sync_to_async
from channels.routing import ProtocolTypeRouter
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.http.response import HttpResponseBase

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uno_site.settings")
django.setup(set_prefix=False)

from matches.common import garbage  # noqa: E402
from matches.live.routing import lifespan, sockets  # noqa: E402
from uno_site.edge import guard  # noqa: E402


class BlockingHandler(ASGIHandler):
    """Every view blocks, so a request goes to its thread once, and not there and back for each middleware."""

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


application = guard(ProtocolTypeRouter({"http": BlockingHandler(), "websocket": sockets, "lifespan": lifespan}))

garbage.leave_to_the_heartbeat()
