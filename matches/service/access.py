"""Who may do what, and who may see what. Pages, sockets, the API and the admin all ask here."""

import re
from typing import Any, Literal, NamedTuple, Protocol

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

import engine
from engine import State, View
from engine.events import Event
from matches.accounts.models import User
from matches.common import errors
from matches.common.errors import Refused
from matches.models import Match, Origin, Seat, Status
from matches.service import refusals

Visitor = User | AnonymousUser
# A seat's number, None for a spectator, or "all" for every hand open.
Perspective = int | Literal["all"] | None

# In SQL, because building it with the ORM was a fifth of what a table's page costs.
_WITH_OWN_SEAT = """
SELECT m.*, (SELECT min(number) FROM matches_seat WHERE match_id = m.id AND user_id = %s) AS own_seat
FROM matches_match m WHERE m.id = %s
"""


class Viewer(NamedTuple):
    """Show nothing past `match.head`: seats are renumbered when play starts, and `seat` was read before that."""

    match: Match
    seat: int | None

    def looking_as(self, wanted: int | str | None) -> Perspective:
        """One's own if `wanted` is None or empty, else a seat's, "spectator" or "all"."""
        if wanted is None or wanted == "":
            return self.seat
        if wanted == "spectator":
            return None
        if wanted != "all" and str(wanted) not in map(str, range(self.match.size)):
            allowed = f"0..{self.match.size - 1} | spectator | all"
            raise refusals.malformed(engine.Malformed("seat", "bad_value", allowed))
        perspective: Perspective = "all" if wanted == "all" else int(wanted)
        if perspective != self.seat and not self.match.over:
            raise Refused("forbidden", _("Other players' cards stay hidden until the match is over."), 403)
        return perspective


class Organised(Protocol):
    """A tournament, which this layer can't import."""

    @property
    def organisers(self) -> Any: ...


def is_member(user: Visitor) -> bool:
    return isinstance(user, User) and user.is_active and not user.is_guest


def may_see_club(user: Visitor) -> bool:
    """Whatever is public. Whoever may not is an outsider, and has only what `door/routes.py` opens."""
    return settings.UNO_ACCESS == "public" or is_member(user)


def may_play(user: Visitor) -> bool:
    """As they are, or by becoming a guest."""
    return settings.UNO_GUESTS or is_member(user)


def may_use_password(user: Visitor) -> bool:
    """A superuser always may, so that a broken company sign-in can't lock everybody out."""
    return settings.UNO_PASSWORDS or user.is_superuser


def may_use_admin(user: Visitor) -> bool:
    """All staff may: a club should not have to set up Django's permissions to run itself."""
    return user.is_staff


def may_run_club(user: Visitor) -> bool:
    return user.is_staff


def may_set_chat_addresses(user: Visitor) -> bool:
    """An address makes the server call wherever it says."""
    return user.is_superuser


def may_manage_staff(user: Visitor) -> bool:
    """Also whatever would open another's account: their address, a reset link, or deleting it."""
    return user.is_superuser


def may_change_account(user: Visitor, account: User) -> bool:
    is_ordinary = not (account.is_staff or account.is_superuser)
    return not account.deleted_at and (may_manage_staff(user) or (user.is_staff and is_ordinary))


def within_reach(user: Visitor, account: str) -> Q:
    """`may_change_account` for staff, as a filter. `account` leads to the account, as `"player__"` does."""
    return Q() if may_manage_staff(user) else Q((f"{account}is_staff", False), (f"{account}is_superuser", False))


def may_moderate(user: Visitor) -> bool:
    return user.is_staff


def may_sanction(user: Visitor, account: User) -> bool:
    """Delete their message, mute or suspend them, or undo that."""
    return user != account and may_change_account(user, account)


def may_manage_matches(user: Visitor) -> bool:
    """Any match, even their own, from the admin."""
    return user.has_perm("matches.change_match")


def may_stop_match(user: Visitor, match: Match) -> bool:
    """Pause, resume or end it."""
    return may_moderate(user) and not match.seats.filter(user=user.pk).exists()


def may_void_matches(user: Visitor) -> bool:
    return user.is_staff


def may_decide_scores(user: Visitor, plays: bool) -> bool:
    """Uphold or void a scorepad. Only a superuser may for their own game: a club may have no other staff."""
    return may_void_matches(user) and (not plays or user.is_superuser)


def may_manage_ladders(user: Visitor) -> bool:
    """Publish and retire ladders, and open and close seasons."""
    return user.is_staff


def may_see_private_results(user: Visitor) -> bool:
    return user.is_staff


def may_remove_any_upload(user: Visitor) -> bool:
    return user.is_staff


def may_create_tournaments(user: Visitor) -> bool:
    return user.is_staff


def may_organise(user: Visitor, tournament: Organised) -> bool:
    return user.is_authenticated and (user.is_staff or tournament.organisers.filter(pk=user.pk).exists())


def may_keep_roster(user: Visitor) -> bool:
    """Change and merge its entries, and answer claims."""
    return user.is_staff


def may_claim_records(user: Visitor) -> bool:
    return isinstance(user, User) and not user.is_guest


def may_play_rated(user: Visitor) -> bool:
    return isinstance(user, User) and not user.is_guest


def may_meet_members(user: Visitor) -> bool:
    """See who is online, and hear of challenges."""
    return is_member(user)


def may_challenge(user: Visitor, other: User) -> bool:
    """A bot account has no page on which to hear of it."""
    return is_member(user) and is_member(other) and not other.is_bot and user.pk != other.pk


def may_arrange_seats(user: Visitor, match: Match) -> bool:
    """Add bots, remove players and start early. Seats that a tournament or the queue gave out are fixed."""
    return match.origin == Origin.TABLE and user.is_authenticated and match.host_id == user.pk


def may_chat(viewer: Viewer) -> bool:
    return viewer.seat is not None


def may_share(viewer: Viewer) -> bool:
    return viewer.seat is not None


def viewer_of(user: Visitor, match_id: str, share: str = "", invite: str = "") -> Viewer:
    """A private match is refused exactly as one that doesn't exist."""
    found = Match.objects.raw(_WITH_OWN_SEAT, [user.pk, match_id]) if is_match_id(match_id) else ()
    if (match := next(iter(found), None)) is None:
        raise errors.no_such_match()
    if not may_watch(user, viewer := Viewer(match, vars(match).pop("own_seat")), share, invite):
        raise errors.no_such_match()
    return viewer


def is_match_id(text: str) -> bool:
    return bool(re.fullmatch("[a-z0-9]{1,10}", text))


def may_watch(user: Visitor, viewer: Viewer, share: str = "", invite: str = "") -> bool:
    match = viewer.match
    return (
        (match.public and (may_see_club(user) or _plays_next_to(user, viewer)))
        or viewer.seat is not None
        or (match.over and may_see_private_results(user))
        or _fits(share, match.share_key)
        or (not match.head and is_invited(user, match, invite))
    )


def _plays_next_to(user: Visitor, viewer: Viewer) -> bool:
    """Whether it is another table of a tournament in which the user has had a seat."""
    if viewer.seat is not None or viewer.match.origin != Origin.TOURNAMENT or not user.is_authenticated:
        return False
    return Seat.objects.filter(user=user.pk, match__home_url=viewer.match.home_url).exists()


def listed_for(user: Visitor, seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """Of seats at matches that are over, those that this user may be shown in a list."""
    if may_see_private_results(user):
        return seats
    sat_there = Seat.objects.filter(match=OuterRef("match"), user=user.pk or 0)
    return seats.filter(Q(match__public=True) | Exists(sat_there))


def may_join(user: Visitor, match: Match, key: str) -> bool:
    """A rematch or a challenge can be watched if it is public, but its seats are kept from strangers."""
    if match.reserved:
        return is_invited(user, match, key)
    is_open_to_them = match.public and may_see_club(user) and not Match.objects.filter(rematch=match).exists()
    return is_open_to_them or is_invited(user, match, key)


def is_invited(user: Visitor, match: Match, key: str) -> bool:
    """With the invitation's key, or as a player of the match whose rematch this is."""
    if _fits(key, match.invite_key):
        return True
    earlier = Seat.objects.filter(match__rematch=match, user=user.pk)
    return match.status == Status.OPEN and user.is_authenticated and earlier.exists()


def _fits(given: str, key: str) -> bool:
    return bool(key) and given.isascii() and constant_time_compare(given, key)


def view(state: State, perspective: Perspective) -> View:
    if perspective == "all":
        return {**engine.view(state, None), "hands": state.hands}
    return engine.view(state, perspective)


def events(happened: list[Event], perspective: Perspective) -> list[Any]:
    return happened if perspective == "all" else [engine.redact(event, perspective) for event in happened]
