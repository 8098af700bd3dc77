"""Staff pause, resume or end a match. That shows them no card, and doesn't open a private match to them."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from engine import Command
from matches.accounts import names
from matches.accounts.models import User
from matches.common import errors
from matches.common.errors import Refused
from matches.models import Match, Origin, Seat, Status
from matches.moderation.models import Kind
from matches.moderation.services import record
from matches.service import access, play

ORDERS = (Kind.PAUSE.value, Kind.RESUME.value, Kind.END.value)


def _with_players() -> QuerySet[Match]:
    return Match.objects.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))


def in_play(search: str = "") -> QuerySet[Match]:
    matches = _with_players().filter(status__in=(Status.RUNNING, Status.PAUSED), ended_at=None)
    if search:
        seated = Seat.objects.filter(names.holding(search, "user__"), match=OuterRef("pk"))
        matches = matches.filter(Q(Exists(seated)) | Q(pk=search))
    return matches.order_by("-created_at")


def find(match_id: str) -> Match:
    if not (match := access.is_match_id(match_id) and _with_players().filter(pk=match_id).first()):
        raise errors.no_such_match()
    return match


def check(by: User, match: Match) -> None:
    if not access.may_stop_match(by, match):
        raise Refused("forbidden", _("Only staff who don't play in a match can pause or end it."), 403)
    if match.origin == Origin.TOURNAMENT:
        raise Refused("not_now", _("Do this from the tournament's page, which records it."))


@transaction.atomic
def give(by: User, match: Match, order: str, reason: str) -> int:
    """Gives the order's sequence number."""
    check(by, match)
    record.write(Kind(order), by, record.checked(reason), match=match)
    return play.submit_blocking(match.id, Command(order))


def is_held(match: Match) -> bool:
    """By staff. A match also pauses by itself when all its players are away."""
    return match.status == Status.PAUSED and play.state_of(match.id).paused == "organiser"
