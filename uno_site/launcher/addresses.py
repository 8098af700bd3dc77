"""Reads the settings that name a server. They hold passwords, so no error repeats any part of one.

Libraries do: an unescaped `/` ends a URL's host early, and they then quote the password as a bad port or host.
"""

import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

from uno_site.launcher import LaunchError

ESCAPING = "In a password, write / as %2F, @ as %40, # as %23, ? as %3F and % as %25."
SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


def database(url: str) -> dict[str, Any]:
    """libpq's parameters."""
    try:
        given = conninfo_to_dict(url)
    except (ProgrammingError, ValueError):
        given = {}
    name, hosts, ports = (str(given.get(key) or "") for key in ("dbname", "host", "port"))
    cut_short = re.search(r"@.*/", name) or re.match(r"[^/]+@", hosts) or not re.fullmatch(r"[\d,]*", ports)
    if not name or cut_short:
        raise LaunchError(f"DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE. {ESCAPING}")
    return given


def redis(url: str) -> str:
    if url and not _is_redis(url):
        raise LaunchError(f"REDIS_URL must look like redis://USER:PASSWORD@HOST:PORT. {ESCAPING}")
    return url


def _is_redis(url: str) -> bool:
    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError:
        return False
    after_host = [parts.path, parts.fragment, *parse_qs(parts.query, keep_blank_values=True)]
    return parts.scheme == "unix" or (parts.scheme in ("redis", "rediss") and "@" not in "".join(after_host))


@dataclass(frozen=True)
class MailServer:
    scheme: str = "smtp"
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = field(default="", repr=False)


def mail_server(url: str) -> MailServer:
    """The login runs to the last `@`, so that it works whether or not it is percent-encoded."""
    if not url:
        return MailServer()
    scheme, _, rest = url.strip().partition("://")
    scheme = scheme.lower()
    login, _, address = rest.rpartition("@")
    user, _, password = map(unquote, login.partition(":"))
    try:
        parts = urlsplit(f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if scheme not in SMTP_PORTS or not host:
        raise LaunchError("UNO_SMTP_URL must be smtp://, smtp+tls:// or smtps://, then USER:PASSWORD@HOST:PORT.")
    if not (user + password).isascii():  # smtplib would fail at each mail, and quote the character.
        raise LaunchError("UNO_SMTP_URL's user and password must be ASCII. Write % as %25.")
    return MailServer(scheme, host, port or SMTP_PORTS[scheme], user, password)
