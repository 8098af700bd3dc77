"""Muting and suspending a player, and undoing either."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.accounts.services import security
from matches.chat import mutes
from matches.chat.models import Mute
from matches.common.errors import Refused
from matches.moderation.models import Kind, Report
from matches.moderation.services import record
from matches.service import access


def hold(by: User, player: User) -> None:
    """Lock the player's account until the transaction ends, and refuse if it is beyond `by`'s reach."""
    player.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
    if not access.may_sanction(by, player):
        raise Refused(
            "forbidden", _("You can't act against yourself, and only a superuser can act against staff."), 403
        )


@transaction.atomic
def mute(by: User, player: User, length: timedelta, reason: str, report: Report | None = None) -> None:
    hold(by, player)
    until, reason = timezone.now() + length, record.checked(reason)
    if mutes.in_force().filter(user=player, until__gt=until).exists():
        raise Refused("not_now", _("This player is already muted for longer. To shorten that, lift it first."))
    Mute.objects.update_or_create(user=player, defaults={"until": until, "reason": reason})
    record.write(Kind.MUTE, by, reason, player=player, report=report, until=until)


@transaction.atomic
def unmute(by: User, player: User, reason: str) -> None:
    hold(by, player)
    if not mutes.in_force().filter(user=player).delete()[0]:
        raise Refused("not_now", _("This player isn't muted."))
    record.write(Kind.UNMUTE, by, record.checked(reason), player=player)


@transaction.atomic
def suspend(by: User, player: User, reason: str, report: Report | None = None) -> None:
    hold(by, player)
    if not player.is_active:
        raise Refused("not_now", _("This player is suspended already."))
    security.suspend(player, reason := record.checked(reason))
    record.write(Kind.SUSPEND, by, reason, player=player, report=report)


@transaction.atomic
def reinstate(by: User, player: User, reason: str) -> None:
    hold(by, player)
    if player.is_active:
        raise Refused("not_now", _("This player isn't suspended."))
    security.reinstate(player)
    record.write(Kind.REINSTATE, by, record.checked(reason), player=player)


def suspended() -> QuerySet[User]:
    return User.objects.filter(is_active=False, deleted_at=None).order_by("folded")
