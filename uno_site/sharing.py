"""Links that are passed on to other people, and so must work from their devices."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from uno_site.launcher import network


def is_local(url: str) -> bool:
    """Whether the address means "this machine" to whoever opens it."""
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def link(request: HttpRequest, path: str) -> str:
    if settings.UNO_PUBLIC_URL:
        return f"{settings.UNO_PUBLIC_URL}{path}"
    url = request.build_absolute_uri(path)
    if is_local(url) and (nearby := network.network_urls(settings.UNO_LISTEN_HOST, urlsplit(url).port or 80)):
        return nearby[0].rstrip("/") + path
    return url
