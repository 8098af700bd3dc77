"""Limits and pacing of play."""

import os

UNO_RATE_LIMITS = os.environ.get("UNO_RATE_LIMITS", "on").lower() != "off"
UNO_BOT_PACE_MS = int(os.environ.get("UNO_BOT_PACE_MS", "1200"))
