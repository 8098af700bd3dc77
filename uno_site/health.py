"""`/healthz`: whether play can start, and which workers are running."""

import time

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, JsonResponse

from matches.jobs.services import workers
from matches.models import Pulse

STALLED_SECONDS = 5


def sweep_age() -> float:
    """Seconds since the sweep last ran. It runs only if beat, the broker and a clock worker all do."""
    return time.time() - (Pulse.objects.values_list("swept_at", flat=True).first() or 0) / 1000


def healthz(request: HttpRequest) -> JsonResponse:
    names = [*settings.UNO_QUEUES, "beat"]
    try:
        checks = {"database": "ok", "sweep": "ok" if sweep_age() < STALLED_SECONDS else "stalled"}
        alive = set(workers.alive())
        each = {name: "ok" if name in alive else "stalled" for name in names}
    except (DatabaseError, InterfaceError):
        checks = {"database": "down", "sweep": "unknown"}
        each = dict.fromkeys(names, "unknown")
    strict = request.GET.get("strict", "0").lower() not in ("0", "false", "off", "no")
    healthy = set((checks | each if strict else checks).values()) == {"ok"}
    body = {"status": "ok" if healthy else "failing", **checks, "workers": each}
    return JsonResponse(body, status=200 if healthy else 503, headers={"Cache-Control": "no-store"})
