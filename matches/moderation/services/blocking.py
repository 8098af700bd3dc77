"""Blocking and unblocking. What a block prevents is in `matches.blocks`."""

from contextlib import suppress

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.blocks.models import Block
from matches.common import limits
from matches.common.errors import Refused
from matches.models import Origin, Seat, Status
from matches.service import lobby


def block(user: User, other: User) -> None:
    """They also lose their seat at any table that the user hosts, if it has yet to start."""
    if user == other:
        raise Refused("invalid", _("You can't block yourself."), 400)
    limits.spend("block", user.pk)
    Block.objects.get_or_create(blocker=user, blocked=other)
    for seat in Seat.objects.filter(
        user=other, match__host=user, match__origin=Origin.TABLE, match__status=Status.OPEN
    ):
        with suppress(Refused):  # It has just started, or they have just left.
            lobby.remove(seat.match, user, seat.number)


def unblock(user: User, other: User) -> None:
    Block.objects.filter(blocker=user, blocked=other).delete()


def blocked_by(user: User) -> QuerySet[User]:
    return User.objects.filter(pk__in=Block.objects.filter(blocker=user).values("blocked")).order_by("folded")
