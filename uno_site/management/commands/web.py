import resource
import socket
import sys
from argparse import SUPPRESS, ArgumentParser
from contextlib import suppress
from importlib import import_module
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand

from uno_site.launcher import network

# A move needs the interpreter a dozen times, and would wait 5 ms for a page's thread each time.
SWITCH_SECONDS = 0.002


class Command(BaseCommand):
    help = "Runs one web process: pages, the API and sockets."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        network.add_address_arguments(parser)
        parser.add_argument("--fd", type=int, help=SUPPRESS)

    def handle(self, *args: Any, host: str, port: int, fd: int | None, **options: Any) -> None:
        allow_many_sockets()
        sys.setswitchinterval(SWITCH_SECONDS)
        listener = network.bind(host, port) if fd is None else socket.socket(fileno=fd)
        settings.UNO_LISTEN_HOST = listener.getsockname()[0]  # So that invitations name an address that phones reach.
        # Clocks run again from this process's first heartbeat, so it must be ready to serve by then.
        import_module(settings.ROOT_URLCONF)
        config = uvicorn.Config(
            "uno_site.asgi:application",
            loop="uvloop",
            http="httptools",
            lifespan="on",
            ws="websockets-sansio",
            ws_max_size=settings.UNO_FRAME_LIMIT,
            ws_ping_interval=20,
            ws_ping_timeout=20,
            ws_per_message_deflate=False,  # It triples the memory of a socket.
            forwarded_allow_ips=settings.UNO_TRUSTED_PROXIES,
            timeout_keep_alive=75,  # Longer than a proxy's, so that it never sends into a closing connection.
            timeout_graceful_shutdown=3,
            backlog=4096,
            log_config=None,
            access_log=False,
            server_header=False,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run(sockets=[listener])


def allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 65536, 10240):  # macOS refuses its own hard limit.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            return
