"""Limits and pacing of play, and how processes reach each other."""

import os
from typing import Any

from uno_site.launcher import whole_number
from uno_site.settings.base import REDIS_URL

UNO_RATE_LIMITS = os.environ.get("UNO_RATE_LIMITS", "on").lower() != "off"
UNO_BOT_PACE_MS = whole_number("UNO_BOT_PACE_MS", default=1200, least=0)

CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "matches.live.layer.PostgresChannelLayer"}}
if REDIS_URL:
    # The other Redis layer drops idle connections, and overflows silently.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
