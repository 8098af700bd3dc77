"""Who may see what. Sockets, the API, replays and exports all ask here."""

import re
from typing import Any, Literal, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

import engine
from engine import State, View
from engine.events import Event
from matches import errors
from matches.accounts.models import User
from matches.errors import Refused
from matches.models import Match, Seat, Status

Visitor = User | AnonymousUser
# A seat's number, None for a spectator, or "all" for every hand open.
Eyes = int | Literal["all"] | None


class Viewer(NamedTuple):
    """Show nothing past `match.head`: seats are renumbered when play starts, and `seat` was read before that."""

    match: Match
    seat: int | None

    def looking_as(self, wanted: int | str | None) -> Eyes:
        """Whose eyes to use: one's own if `wanted` is None or empty, else a seat's, "spectator" or "all"."""
        if wanted is None or wanted == "":
            return self.seat
        if wanted == "spectator":
            return None
        if wanted != "all" and str(wanted) not in map(str, range(self.match.size)):
            allowed = f"0..{self.match.size - 1} | spectator | all"
            raise errors.malformed(engine.Malformed("seat", "bad_value", allowed))
        eyes: Eyes = "all" if wanted == "all" else int(wanted)
        if eyes != self.seat and not self.match.over:
            raise Refused("forbidden", _("Other players' cards stay hidden until the match is over."), 403)
        return eyes


def viewer_of(user: Visitor, match_id: str, share: str = "", invite: str = "") -> Viewer:
    """A private match is refused exactly as one that doesn't exist."""
    match = Match.objects.filter(id=match_id).first() if re.fullmatch("[a-z0-9]{1,10}", match_id) else None
    if match is None:
        raise errors.no_such_match()
    seat = None
    if user.is_authenticated:
        seat = Seat.objects.filter(match=match, user=user.pk).values_list("number", flat=True).first()
    if not (
        match.public
        or seat is not None
        or (match.over and user.is_staff)
        or _fits(share, match.share_key)
        or (not match.head and is_invited(user, match, invite))
    ):
        raise errors.no_such_match()
    return Viewer(match, seat)


def listed_for(user: Visitor, seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """Of seats at matches that are over, those that this user may be shown in a list."""
    if user.is_staff:
        return seats
    sat_there = Seat.objects.filter(match=OuterRef("match"), user=user.pk or 0)
    return seats.filter(Q(match__public=True) | Exists(sat_there))


def may_join(user: Visitor, match: Match, key: str) -> bool:
    """A rematch can be watched if it is public, but its seats are kept from strangers."""
    return (match.public and not Match.objects.filter(rematch=match).exists()) or is_invited(user, match, key)


def is_invited(user: Visitor, match: Match, key: str) -> bool:
    """With the invitation's key, or as a player of the match whose rematch this is."""
    if _fits(key, match.invite_key):
        return True
    earlier = Seat.objects.filter(match__rematch=match, user=user.pk)
    return match.status == Status.OPEN and user.is_authenticated and earlier.exists()


def _fits(given: str, key: str) -> bool:
    return bool(key) and given.isascii() and constant_time_compare(given, key)


def view(state: State, eyes: Eyes) -> View:
    if eyes == "all":
        return {**engine.view(state, None), "hands": state.hands}
    return engine.view(state, eyes)


def events(happened: list[Event], eyes: Eyes) -> list[Any]:
    return happened if eyes == "all" else [engine.redact(event, eyes) for event in happened]
