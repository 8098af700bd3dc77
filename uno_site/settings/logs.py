"""One line a record, on standard error: text for a terminal, JSON for anything else."""

import os
import sys

from uno_site.launcher import LaunchError

_format = os.environ.get("UNO_LOG_FORMAT", "text" if sys.stderr and sys.stderr.isatty() else "json").lower()
_level = os.environ.get("UNO_LOG_LEVEL", "info").upper()
if _format not in ("text", "json") or _level not in ("DEBUG", "INFO", "WARNING", "ERROR"):
    raise LaunchError("UNO_LOG_FORMAT is text or json, and UNO_LOG_LEVEL is debug, info, warning or error.")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "uno_site.logs.Formatter", "as_json": _format == "json"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    # Libraries never log below WARNING: that is where they show frames, queries and addresses with keys in them.
    "root": {"handlers": ["stderr"], "level": "ERROR" if _level == "ERROR" else "WARNING"},
    "loggers": {
        "matches": {"level": _level},
        "uno_site": {"level": _level},
        "django": {"handlers": [], "level": "WARNING"},
        # It reports each of its attempts to reconnect. Whoever needed the connection reports the outage.
        "psycopg.pool": {"level": "ERROR"},
        # They quote a webhook's address, and whatever it answered.
        **{name: {"level": "CRITICAL"} for name in ("apprise", "urllib3")},
        # A refused move is ordinary play.
        "django.request": {"level": "ERROR"},
    },
}
