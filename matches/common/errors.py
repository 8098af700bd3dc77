"""The one exception for "no", which pages, the API and sockets each turn into their own kind of answer."""

import os
import sys

from django.conf import settings
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from matches.common import disk

DISK_FULL = "53100"  # PostgreSQL's SQLSTATE.


class Refused(Exception):
    def __init__(
        self, code: str, message: str | Promise, status: int = 409, *, rule: str = "", retry_seconds: int = 0
    ) -> None:
        super().__init__(str(message))
        self.code = code
        self.message = str(message)
        self.status = status
        self.rule = rule
        self.headers = {"Retry-After": str(retry_seconds)} if retry_seconds else {}

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message} | ({"rule": self.rule} if self.rule else {})


def no_such_match() -> Refused:
    return Refused("not_found", _("There is no such match, or it is private."), 404)


def members_only(signed_in: bool) -> Refused:
    message = _("This club is for its members. Log in to go on.")
    return Refused("forbidden", message, 403) if signed_in else Refused("unauthorized", message, 401)


def unavailable() -> Refused:
    message = full_disk() or _("The server can't reach its database just now. It is safe to try again.")
    return Refused("unavailable", message, 503)


def full_disk() -> str:
    """What to say if a full disk caused the database error that is being handled."""
    error = sys.exception()
    states = [getattr(each, "sqlstate", None) for each in (error, error and error.__cause__)]
    if DISK_FULL in states or (not os.environ.get("DATABASE_URL") and disk.is_full(settings.UNO_DATA_DIR)):
        return _("The server's disk is full. Your matches are safe, and play goes on once its admin frees some space.")
    return ""
