"""Making a report, and deciding it."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.chat import services as chat
from matches.chat.models import Message
from matches.chat.reactions import REACTIONS
from matches.common import limits
from matches.common.errors import Refused
from matches.models import Match
from matches.moderation.models import Kind, Report
from matches.moderation.services import record, sanctions
from matches.service import access


def words_of(message: Message) -> str:
    return message.text or REACTIONS[message.reaction].face


def make(reporter: User, about: User | Message, note: str, match: Match | None = None) -> Report:
    """The caller has checked that the reporter can see what they report."""
    player, message = (about.user, about) if isinstance(about, Message) else (about, None)
    if player == reporter:
        raise Refused("invalid", _("You can't report yourself."), 400)
    if not (message or note):
        raise Refused("invalid", _("Say what this player did."), 400)
    limits.spend("report", reporter.pk)
    report, is_new = Report.objects.get_or_create(
        reporter=reporter,
        player=player,
        message_id=message.pk if message else None,
        closed_at=None,
        defaults={"match": match, "text": words_of(message) if message else "", "note": note},
    )
    if not is_new:
        raise Refused("not_now", _("You have reported this already, and staff have yet to decide."))
    return report


def seen_by(staff: User) -> QuerySet[Report]:
    """A report about staff is for superusers alone, so that nobody learns who reported them or a colleague."""
    reports = Report.objects.filter(access.within_reach(staff, "player__"))
    return reports.select_related("reporter", "player", "closed_by").order_by("pk")


def waiting_for(staff: User) -> QuerySet[Report]:
    return seen_by(staff).filter(closed_at=None)


def message_of(report: Report) -> Message | None:
    return Message.objects.filter(pk=report.message_id).first() if report.message_id else None


@transaction.atomic
def decide(
    by: User, report: Report, reason: str, *, delete: bool = False, mute: timedelta | None = None, suspend: bool = False
) -> None:
    """With nothing to do, it is dismissed. Other reports of the same message are settled with it."""
    # The player's lock stands for all their reports, so that of two staff only the first decides.
    User.objects.select_for_update(no_key=True).get(pk=report.player_id)
    current = seen_by(by).filter(pk=report.pk).first()
    if current is None:
        raise Refused("not_found", _("There is no such report."), 404)
    if current.closed_by:
        message = _("%(name)s has already decided this report, so nothing more was done.")
        raise Refused("decided", message % {"name": current.closed_by.name})
    player, reason = current.player, record.checked(reason)
    if delete:
        sanctions.hold(by, player)
        if said := message_of(report):
            chat.delete(said)
        record.write(Kind.DELETE, by, reason, player=player, report=report)
    if mute:
        sanctions.mute(by, player, mute, reason, report)
    if suspend:
        sanctions.suspend(by, player, reason, report)
    if not (delete or mute or suspend):
        record.write(Kind.DISMISS, by, reason, player=player, report=report)
    same = {"message_id": report.message_id} if report.message_id else {"pk": report.pk}
    Report.objects.filter(closed_at=None, **same).update(closed_at=timezone.now(), closed_by=by)
