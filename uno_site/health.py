"""`/healthz`: whether play can start."""

import time

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, JsonResponse

from matches.models import Pulse

STALLED_SECONDS = 5


def sweep_age() -> float:
    """Seconds since the sweep last ran. It runs only if beat, the broker and a clock worker all do."""
    return time.time() - (Pulse.objects.values_list("swept_at", flat=True).first() or 0) / 1000


def healthz(request: HttpRequest) -> JsonResponse:
    try:
        checks = {"database": "ok", "sweep": "ok" if sweep_age() < STALLED_SECONDS else "stalled"}
    except (DatabaseError, InterfaceError):
        checks = {"database": "down", "sweep": "unknown"}
    healthy = set(checks.values()) == {"ok"}
    body = {"status": "ok" if healthy else "failing", **checks}
    return JsonResponse(body, status=200 if healthy else 503, headers={"Cache-Control": "no-store"})
