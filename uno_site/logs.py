"""Formats log records, leaving out what could give away a hand or a key."""

import json
import logging
import os
import re
from datetime import UTC, datetime

# PostgreSQL quotes the row or the statement that failed.
QUOTED_DATA = re.compile(r"(DETAIL|CONTEXT|LINE \d+):.*")
# Invitations and private links carry their keys in the query.
QUERY = re.compile(r"(/[^\s?]*)\?[^\s\"']+")
PASSWORD = re.compile(r"(password=|://[^\s:/@]*:)(?:'[^']*'|[^\s@]+)")
# What `extra=` may add to a line.
FIELDS = ("match", "seq", "service", "pid", "status_code")


def scrub(text: str) -> str:
    return PASSWORD.sub(r"\1***", QUERY.sub(r"\1?***", QUOTED_DATA.sub(r"\1: ***", text)))


def message_of(record: logging.LogRecord) -> str:
    """Names a request by its route, since a path may hold a key too."""
    message = record.getMessage()
    request = getattr(record, "request", None)
    if request is not None and (found := getattr(request, "resolver_match", None)):
        message = message.replace(request.path, f"/{found.route}")
    return scrub(message)


class Formatter(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self.as_json = as_json
        self.process = " ".join(filter(None, map(os.environ.get, ("UNO_COMMAND", "UNO_QUEUE"))))

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC)
        message = message_of(record)
        trace = scrub(self.formatException(record.exc_info)) if record.exc_info else ""
        if not self.as_json:
            return f"{time.astimezone():%H:%M:%S} {record.levelname} [{self.process}] {message}\n{trace}".rstrip()
        line = {
            "time": time.isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "process": self.process,
            "logger": record.name,
            "message": message,
            **{name: getattr(record, name) for name in FIELDS if hasattr(record, name)},
            **({"exception": trace} if trace else {}),
        }
        return json.dumps(line, default=str)
