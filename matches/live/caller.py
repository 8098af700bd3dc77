"""Who is at the other end of a socket, and what they asked for."""

import io
from collections import defaultdict
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.utils import translation
from django.utils.translation import gettext as _

from engine import Malformed
from matches.accounts.services import sessions, tokens
from matches.club.middleware import language_of
from matches.common import errors
from matches.common.built_once import BuiltOnce
from matches.common.errors import Refused
from matches.live import lookups
from matches.models import Match, Seat
from matches.service import access, refusals, roster
from matches.service.access import Viewer, Visitor
from matches.service.roster import Table

_matches = BuiltOnce(lambda ids: Match.objects.filter(pk__in=ids), "text")


class Caller:
    """Keeps only the few strings that it needs to authenticate again: a process may hold ten thousand of these."""

    __slots__ = ("address", "after", "foreign", "language", "match_id", "session_key", "share", "social", "token")

    def __init__(self, scope: Any) -> None:
        scheme = "https" if scope.get("scheme") in ("wss", "https") else "http"
        query = scope["query_string"] if scope["query_string"].isascii() else b""
        request = ASGIRequest({**scope, "method": "GET", "scheme": scheme, "query_string": query}, io.BytesIO())
        self.match_id: str = scope["url_route"]["kwargs"].get("match_id", "")
        self.address: str = request.META.get("REMOTE_ADDR", "")
        kind, _, key = request.headers.get("Authorization", "").partition(" ")
        self.token = key.strip() if kind.lower() == "token" else None
        self.session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        self.after = request.GET.get("after")
        self.share = request.GET.get("share", "")
        self.social = request.GET.get("social") == "1"
        asked = request.GET.get("lang", "")
        self.language = asked if asked in dict(settings.LANGUAGES) else language_of(request)
        self.foreign = _is_foreign(request)

    def resume_after(self) -> int | None:
        if self.after is None:
            return None
        if not (self.after.isascii() and self.after.isdigit() and len(self.after) < 10):
            raise refusals.malformed(Malformed("after", "bad_value", "0..999999999"))
        return int(self.after)


def users_of(callers: list[Caller]) -> list[Visitor | Refused]:
    by_token = tokens.find_all({caller.token for caller in callers if caller.token is not None})
    by_session = sessions.users_for({caller.session_key for caller in callers if caller.token is None} - {""})

    def user_of(caller: Caller) -> Visitor | Refused:
        if caller.token is None:
            return by_session.get(caller.session_key) or AnonymousUser()
        if token := by_token.get(caller.token):
            return token.user
        with translation.override(caller.language):
            return Refused("unauthorized", _("This token is unknown or revoked, or its account is suspended."), 401)

    return list(map(user_of, callers))


class AtTable(NamedTuple):
    user_id: int | None
    seat: int | None
    head: int
    # For a socket with `social=1`.
    roster: Table | None


def places_of(callers: list[Caller]) -> list[AtTable | Refused]:
    """Each caller's place at their match's table, in a few queries for them all."""
    users = users_of(callers)
    ids = {caller.match_id for caller in callers if access.is_match_id(caller.match_id)}
    # Matches are read before their seats, which are final once the head has moved.
    matches, seats = {match.pk: match for match in _matches(ids)}, defaultdict(list)
    for seat in roster.seats_at(matches):
        seats[seat.match_id].append(seat)
    return [
        _place(caller, user, matches.get(caller.match_id), seats[caller.match_id])
        for caller, user in zip(callers, users, strict=True)
    ]


def _place(caller: Caller, user: Visitor | Refused, match: Match | None, seats: list[Seat]) -> AtTable | Refused:
    if isinstance(user, Refused):
        return user
    seat = next((seat.number for seat in seats if user.pk and seat.user_id == user.pk), None)
    with translation.override(caller.language):
        if match is None or not access.may_watch(user, Viewer(match, seat), caller.share):
            return errors.no_such_match()
        return AtTable(user.pk, seat, match.head, roster.describe(match, user, seats) if caller.social else None)


find_user = lookups.Batch(users_of)
find_place = lookups.Batch(places_of)


def _is_foreign(request: ASGIRequest) -> bool:
    """Browsers always send an Origin, and would add our cookies to another site's socket. Programs send none."""
    origin = request.headers.get("Origin")
    try:
        ours = f"{request.scheme}://{request.get_host()}"
    except DisallowedHost:
        return True
    return origin is not None and origin.lower() not in (ours.lower(), *settings.CSRF_TRUSTED_ORIGINS)
