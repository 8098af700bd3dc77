"""The listening socket."""

import errno
import socket
import time
from argparse import ArgumentParser, ArgumentTypeError

from uno_site.launcher import LaunchError


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in other machines (default: %(default)s)")
    parser.add_argument("--port", type=_port, default=8000, help="0 takes any free port (default: %(default)s)")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    give_up = time.monotonic() + 1  # The web process of a site that was just killed needs a moment to follow it.
    while True:
        try:
            listener.bind((host, port))
        except (OSError, TypeError) as error:
            taken = getattr(error, "errno", None) == errno.EADDRINUSE
            if taken and time.monotonic() < give_up:
                time.sleep(0.1)
                continue
            listener.close()
            if taken:
                raise LaunchError(f"Port {port} is already in use. Choose another with --port.") from None
            raise LaunchError(f"Can't listen on {host}, port {port}: {getattr(error, 'strerror', error)}.") from None
        return listener


def url(host: str, port: int) -> str:
    """How this machine reaches a listener."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
