"""Limits on rates and sizes. Rates are counted in each web process. docs/api.md lists them all."""

import math
import threading
import time
from collections import OrderedDict
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from matches.common.errors import Refused

COMMAND_BYTES = 4096
JSON_DEPTH = 8
OPEN_TABLES = 50
MATCHES_AT_ONCE = 60
SOCKETS_A_USER = 200
SOCKETS_AN_ADDRESS = 1000
MINUTE, HOUR = 60, 3600


class Rate(NamedTuple):
    """`burst` at once, and as many again every `seconds`."""

    burst: int
    seconds: int


RATES = {
    "command": Rate(400, 2),
    "refusal": Rate(100, 5),
    "table": Rate(600, HOUR),
    "scorepad": Rate(120, HOUR),
    "score": Rate(600, MINUTE),
    "signup": Rate(1000, HOUR),
    "guest": Rate(1000, HOUR),
    "login": Rate(600, MINUTE),
    "password": Rate(20, 10 * MINUTE),
    "mail": Rate(10, HOUR),
    "download": Rate(20, HOUR),
    "export": Rate(300, 10 * MINUTE),
    "upload": Rate(30, 10 * MINUTE),
    "review": Rate(600, MINUTE),
    "analysis": Rate(20, 10 * MINUTE),
    "queue": Rate(300, MINUTE),
    "challenge": Rate(60, 10 * MINUTE),
    "test": Rate(20, 10 * MINUTE),
    "chat": Rate(10, 20),
    "report": Rate(10, HOUR),
    "guests_report": Rate(60, HOUR),
    "block": Rate(60, HOUR),
}
_MOST_KEYS = 50_000
_buckets: OrderedDict[tuple[str, object], tuple[float, float]] = OrderedDict()
_lock = threading.Lock()


def spend(name: str, key: object, cost: int = 1) -> None:
    """Take from `key`'s allowance, or raise `Refused` if it is used up. A cost of 0 only checks."""
    if not settings.UNO_RATE_LIMITS:
        return
    rate, now = RATES[name], time.monotonic()
    with _lock:
        left, then = _buckets.pop((name, key), (rate.burst, now))
        left = min(rate.burst, left + (now - then) * rate.burst / rate.seconds)
        _buckets[name, key] = (left - cost if left >= 1 else left, now)
        if len(_buckets) > _MOST_KEYS:
            _buckets.popitem(last=False)
    if left < 1:
        message = _("That is too much at once. Wait a moment, then try again.")
        raise Refused("rate_limited", message, 429, retry_seconds=math.ceil((1 - left) * rate.seconds / rate.burst))


def forget() -> None:
    with _lock:
        _buckets.clear()
