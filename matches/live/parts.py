"""Answers a page that asks for one of its `{% live %}` parts again."""

import threading
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.translation import get_language

View = Callable[[HttpRequest], HttpResponseBase]


class Part(NamedTuple):
    version: str
    html: str


class _Shared:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.part: Part | None = None


def rendered(request: HttpRequest) -> dict[str, Part]:
    """The parts that this request has rendered so far, by id."""
    found: dict[str, Part] = request.META.setdefault("uno.parts", {})
    return found


@lru_cache(maxsize=64)
def _shared(address: str, part: str, change: str, language: str) -> _Shared:
    return _Shared()


def middleware(get_response: View) -> View:
    """A part that all see alike names the change that it was told of, and is rendered once for it, as for a visitor."""

    def answer(request: HttpRequest) -> HttpResponseBase:
        wanted, change = request.headers.get("X-Live-Part", ""), request.headers.get("X-Live-Change")
        if request.method != "GET":
            return get_response(request)
        if not (wanted and change):
            return _cut_down(request, get_response(request), wanted)
        request.user = AnonymousUser()
        shared = _shared(request.get_full_path(), wanted, change, get_language())
        with shared.lock:
            if shared.part:
                return _alone(request, shared.part)
            response = get_response(request)
            shared.part = rendered(request).get(wanted)
            return _cut_down(request, response, wanted)

    return answer


def _cut_down(request: HttpRequest, response: HttpResponseBase, wanted: str) -> HttpResponseBase:
    for id, part in rendered(request).items():
        if id == wanted or part.version == request.headers.get("X-Live-Version"):
            return _alone(request, part)
    return response


def _alone(request: HttpRequest, part: Part) -> HttpResponse:
    """With nothing new, there is no content, so that focus and selections stay put."""
    is_known = part.version == request.headers.get("X-Live-Version")
    response = HttpResponse(status=204) if is_known else HttpResponse(part.html)
    add_never_cache_headers(response)
    return response
