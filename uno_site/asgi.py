import os

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uno_site.settings")
django.setup(set_prefix=False)

from matches.common import garbage  # noqa: E402
from matches.live.routing import lifespan, sockets  # noqa: E402
from uno_site.edge import guard  # noqa: E402
from uno_site.handler import Handler  # noqa: E402

application = guard(Handler(), ProtocolTypeRouter({"websocket": sockets, "lifespan": lifespan}))

garbage.leave_to_the_heartbeat()
