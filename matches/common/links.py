"""Links that are passed on to other people, and so must work from their devices."""

import ipaddress
import socket
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.http import HttpRequest

EVERYWHERE = ("0.0.0.0", "::")


def is_local(url: str) -> bool:
    """Whether the address means "this machine" to whoever opens it."""
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def link(request: HttpRequest, path: str) -> str:
    if settings.UNO_PUBLIC_URL:
        return f"{settings.UNO_PUBLIC_URL}{path}"
    url = request.build_absolute_uri(path)
    if is_local(url) and (nearby := network_urls(settings.UNO_LISTEN_HOST, urlsplit(url).port or 80)):
        return nearby[0].rstrip("/") + path
    return url


def network_urls(host: str, port: int) -> list[str]:
    """How the machines next to this one reach a listener."""
    if host not in EVERYWHERE:
        return []
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        ipaddress.ip_address(address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in working and not name.startswith(("docker", "br-", "veth"))
    ]
    return [f"http://{address}:{port}/" for address in addresses if not (address.is_loopback or address.is_link_local)]
