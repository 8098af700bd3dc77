"""Who is at the other end of a socket, and what they asked for."""

import io
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.utils import translation
from django.utils.translation import gettext as _

from engine import Malformed
from matches.accounts.services import tokens
from matches.common.errors import Refused
from matches.service import access, refusals
from matches.service.access import Viewer, Visitor


class Caller:
    """Keeps only the few strings that it needs to authenticate again: a process may hold ten thousand of these."""

    __slots__ = ("address", "after", "foreign", "language", "match_id", "session_key", "share", "social", "token")

    def __init__(self, scope: Any) -> None:
        scheme = "https" if scope.get("scheme") in ("wss", "https") else "http"
        query = scope["query_string"] if scope["query_string"].isascii() else b""
        request = ASGIRequest({**scope, "method": "GET", "scheme": scheme, "query_string": query}, io.BytesIO())
        self.match_id: str = scope["url_route"]["kwargs"]["match_id"]
        self.address: str = request.META.get("REMOTE_ADDR", "")
        kind, _, key = request.headers.get("Authorization", "").partition(" ")
        self.token = key.strip() if kind.lower() == "token" else None
        self.session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        self.after = request.GET.get("after")
        self.share = request.GET.get("share", "")
        self.social = request.GET.get("social") == "1"
        asked = request.GET.get("lang", "")
        self.language = asked if asked in dict(settings.LANGUAGES) else translation.get_language_from_request(request)
        self.foreign = _is_foreign(request)

    def resume_after(self) -> int | None:
        if self.after is None:
            return None
        if not (self.after.isascii() and self.after.isdigit() and len(self.after) < 10):
            raise refusals.malformed(Malformed("after", "bad_value", "0..999999999"))
        return int(self.after)

    def identify(self) -> tuple[Visitor, Viewer]:
        user = self._user()
        return user, access.viewer_of(user, self.match_id, self.share)

    def _user(self) -> Visitor:
        if self.token is None:
            holder: Any = _SessionHolder(self.session_key)
            return auth.get_user(holder)
        if user := tokens.user_for(self.token):
            return user
        raise Refused("unauthorized", _("This token is unknown or revoked, or its account is suspended."), 401)


class _SessionHolder:
    def __init__(self, key: str | None) -> None:
        self.session = import_module(settings.SESSION_ENGINE).SessionStore(key)


def _is_foreign(request: ASGIRequest) -> bool:
    """Browsers always send an Origin, and would add our cookies to another site's socket. Programs send none."""
    origin = request.headers.get("Origin")
    try:
        ours = f"{request.scheme}://{request.get_host()}"
    except DisallowedHost:
        return True
    return origin is not None and origin.lower() not in (ours.lower(), *settings.CSRF_TRUSTED_ORIGINS)
