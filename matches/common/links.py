"""Links that are passed on to other people, and so must work from their devices."""

import os
import platform
import socket
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Literal
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.http import HttpRequest

EVERYWHERE = ("0.0.0.0", "::")
# Where Docker and WSL, and Podman, put a guest unless told otherwise.
GUEST_NETWORKS = (ip_network("172.16.0.0/12"), ip_network("10.88.0.0/15"))
CONTAINER_FILES = ("/.dockerenv", "/run/.containerenv")

Obstacle = Literal["public_url", "container", "offline", "not_listening"]


def link(request: HttpRequest, path: str) -> str:
    if settings.UNO_PUBLIC_URL:
        return f"{settings.UNO_PUBLIC_URL}{path}"
    url = request.build_absolute_uri(path)
    if _is_local(url) and (nearby := network_urls(settings.UNO_LISTEN_HOST, urlsplit(url).port or 80)):
        return nearby[0].rstrip("/") + path
    return url


def obstacle(url: str) -> Obstacle | None:
    """Why a link from `link` would open on no other device."""
    if settings.UNO_PUBLIC_URL:
        return "public_url" if _is_local(url) else None
    if not (_is_local(url) or _names_this_guest(url)):
        return None
    if settings.UNO_LISTEN_HOST not in EVERYWHERE and _is_local(url):
        return "not_listening"
    return "container" if in_container_or_wsl() else "offline"


def network_urls(host: str, port: int) -> list[str]:
    """How the machines next to this one reach a listener. A guest's own addresses tell nothing of that."""
    if host not in EVERYWHERE or in_container_or_wsl():
        return []
    return [f"http://{address}:{port}/" for address in _own_addresses()]


@cache
def in_container_or_wsl() -> bool:
    in_container = any(map(os.path.exists, CONTAINER_FILES)) or "KUBERNETES_SERVICE_HOST" in os.environ
    return in_container or "microsoft" in platform.release().lower()


def _is_local(url: str) -> bool:
    """Whether the address means "this machine" to whoever opens it."""
    if address := _number_in(url):
        return address.is_loopback or address.is_unspecified
    return (urlsplit(url).hostname or "").rstrip(".").rpartition(".")[2] == "localhost"


def _names_this_guest(url: str) -> bool:
    """The computer that runs a container or WSL can open its address, and nobody else can."""
    address = _number_in(url)
    usual = address is not None and any(address in network for network in GUEST_NETWORKS)
    return usual and in_container_or_wsl() and address in _own_addresses()


def _number_in(url: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(urlsplit(url).hostname or "")
    except ValueError:
        return None


def _own_addresses() -> list[IPv4Address]:
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        IPv4Address(address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in working and not name.startswith(("docker", "br-", "veth"))
    ]
    return [address for address in addresses if not (address.is_loopback or address.is_link_local)]
