"""Who may not write for the time being. `moderation` decides that."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.chat.models import Mute
from matches.club import copy
from matches.common.errors import Refused


def in_force() -> QuerySet[Mute]:
    return Mute.objects.filter(until__gt=timezone.now())


def check(user: User) -> None:
    if mute := in_force().filter(user=user).first():
        until = timezone.localtime(mute.until, copy.current().zone)
        told = {"until": f"{date_format(until, 'DATETIME_FORMAT')} {until:%Z}", "reason": mute.reason}
        raise Refused("muted", _("Staff have muted you until %(until)s. Their reason: %(reason)s") % told, 403)
