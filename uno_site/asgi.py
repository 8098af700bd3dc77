import gc
import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uno_site.settings")
pages = get_asgi_application()

from matches.live.routing import lifespan, sockets  # noqa: E402
from uno_site.edge import guard  # noqa: E402

application = guard(ProtocolTypeRouter({"http": pages, "websocket": sockets, "lifespan": lifespan}))

# A full collection stops every table. These keep it rare, and keep what was loaded above out of it.
gc.freeze()
gc.set_threshold(20_000, 20, 20)
