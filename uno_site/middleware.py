import time
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware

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


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponse:
        """Reads the file whole. The largest is about 2 MB, and Django can't stream an ordinary file under ASGI."""
        found = static_file.get_response(request.method, request.META)
        response = HttpResponse(found.file or b"", status=found.status)
        del response["Content-Type"]
        for name, value in found.headers:
            response[name] = value
        return response
