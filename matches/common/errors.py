"""The one exception for "no", which pages, the API and sockets each turn into their own kind of answer."""

from django.utils.functional import Promise
from django.utils.translation import gettext as _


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


def unavailable() -> Refused:
    return Refused("unavailable", _("The server can't reach its database just now. Send that again."), 503)
