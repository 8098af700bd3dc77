import gc
import os

import django
from asgiref.sync import sync_to_async
from channels.routing import ProtocolTypeRouter
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.http.response import HttpResponseBase

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uno_site.settings")
django.setup(set_prefix=False)

from matches.live.routing import lifespan, sockets  # noqa: E402
from uno_site.edge import guard  # noqa: E402


class Pages(ASGIHandler):
    """Every view blocks, so a request goes to its thread once, and not there and back for each middleware."""

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


application = guard(ProtocolTypeRouter({"http": Pages(), "websocket": sockets, "lifespan": lifespan}))

# A collection stops every table. Keep what was loaded above out of it, and leave its timing to the heartbeat.
gc.freeze()
gc.set_threshold(200_000)
