import time
from collections.abc import Callable

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from uno_site import health, metrics

View = Callable[[HttpRequest], HttpResponseBase]
PROBES: dict[str, View] = {"/healthz": health.healthz, "/metrics": metrics.metrics}


def monitoring(get_response: View) -> View:
    """Answers monitors, which call a process by its own address and without HTTPS, and times everything else."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if probe := PROBES.get(request.path):
            answer = probe(request)
            answer._has_been_logged = True  # type: ignore[attr-defined]  # A 503 while starting is no error.
            return answer
        began = time.perf_counter()
        response = get_response(request)
        route = request.resolver_match.view_name if request.resolver_match else "other"
        metrics.REQUESTS.labels(route, response.status_code).observe(time.perf_counter() - began)
        return response

    return middleware
