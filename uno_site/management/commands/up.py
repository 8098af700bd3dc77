import os
import shlex
import socket
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import redis
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management.base import BaseCommand
from django.db import connection

from matches.common import links
from uno_site.launcher import LaunchError, network, schema, supervisor
from uno_site.launcher.keeper import Keeper
from uno_site.launcher.postgres import Cluster
from uno_site.launcher.supervisor import Service
from uno_site.settings.tasks import WORKER_COMMANDS

# Python's own allocator keeps the memory of sockets that have closed.
WEB_ENVIRONMENT = {"PYTHONMALLOC": "malloc"}


class Command(BaseCommand):
    help = "Runs the whole site in the foreground: PostgreSQL, the web server, Celery's workers and beat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        network.add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        supervisor.interrupt_once()
        with suppress(KeyboardInterrupt), ExitStack() as stack:
            stack.enter_context(supervisor.sole_use(settings.UNO_DATA_DIR, "up"))
            listener = stack.enter_context(network.bind(host, port))
            database = None if os.environ.get("DATABASE_URL") else Keeper(Cluster(settings.UNO_DATA_DIR))
            if database:
                stack.enter_context(database.cluster.shared(database.start))
            check_redis()
            schema.migrate()
            greeting, address = greet(listener), {"UNO_UP_URL": best_url(listener)}

            listener.listen()  # We keep the socket, so that visitors wait while the web process restarts.
            services = [
                Service(
                    "web",
                    ["web", "--fd", str(listener.fileno())],
                    pass_fds=[listener.fileno()],
                    grace=8,
                    environment=WEB_ENVIRONMENT | address,
                ),
                *(Service(f"{queue} worker", ["worker", queue], environment=address) for queue in WORKER_COMMANDS),
                Service("beat", ["beat"]),
            ]
            stack.callback(supervisor.stop, services)

            def restart_the_dead() -> None:
                if database:
                    database.keep_running()
                for service in services:
                    service.keep_running()

            wait_until_healthy(listener, services, restart_the_dead)
            print(greeting, flush=True)
            while True:
                time.sleep(0.25)
                restart_the_dead()


def check_redis() -> None:
    if settings.REDIS_URL:
        try:
            with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5) as client:
                client.ping()
        except (redis.RedisError, ValueError) as error:
            raise LaunchError(f"Can't use REDIS_URL: {error}") from None


def wait_until_healthy(listener: socket.socket, services: list[Service], restart_the_dead: Callable[[], None]) -> None:
    address = urlsplit(network.url(*listener.getsockname()[:2])).netloc
    while True:
        restart_the_dead()
        for service in services:
            if service.quick_deaths >= 3:
                raise LaunchError(f"The {service.name} process keeps stopping. Its last words are above.")
        with suppress(OSError, HTTPException), closing(HTTPConnection(address, timeout=1)) as web:
            web.request("GET", "/healthz")
            if web.getresponse().status == 200:
                return
        time.sleep(0.2)


def greet(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    lines = [f"UNO is ready at {network.url(host, port)}"]
    lines += ways_in(host, port)
    if folder := settings.UNO_BACKUP_DIR:
        lines.append(f"A backup goes to {folder} every {settings.UNO_BACKUP_HOURS} h.")
    if not get_user_model().objects.filter(is_superuser=True).exists():
        lines.append(f"To create the first admin: {command_line('createsuperuser')}")
    connection.close()
    return "\n".join([*lines, f"Data is kept in {settings.UNO_DATA_DIR}. Ctrl-C stops the site."])


def best_url(listener: socket.socket) -> str:
    """For links in messages, where the site has no public address."""
    host, port = listener.getsockname()[:2]
    return [*links.network_urls(host, port), network.url(host, port)][0].rstrip("/")


def ways_in(host: str, port: int) -> list[str]:
    """How other machines reach the site, or what stops them."""
    if settings.UNO_PUBLIC_URL:
        return [f"Its public address is {settings.UNO_PUBLIC_URL}/"]
    lines = ["To let in phones on this network, add --host 0.0.0.0"] if ip_address(host).is_loopback else []
    if links.in_container_or_wsl():
        return [
            *lines,
            f"This is a container or WSL, whose own address phones may not reach. Forward port {port} to it, "
            "and open the site at the computer's network address, or set UNO_PUBLIC_URL to that.",
        ]
    return lines + [f"On this network: {url}" for url in links.network_urls(host, port)]


def command_line(command: str) -> str:
    """What to type in another terminal, from any folder."""
    script = os.path.abspath(sys.argv[0])
    words = [sys.executable, script, command] if script.endswith(".py") else [script, command]
    data = f"UNO_DATA_DIR={shlex.quote(str(settings.UNO_DATA_DIR))} " if os.environ.get("UNO_DATA_DIR") else ""
    return data + shlex.join(words)
