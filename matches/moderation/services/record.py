"""The record of what staff have done. Each act is written in the transaction that does it."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from matches.accounts import names
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.moderation.models import LONGEST_REASON, Act, Kind


def checked(reason: str) -> str:
    reason = " ".join(reason.split())
    if not (0 < len(reason) <= LONGEST_REASON and names.storable(reason)):
        message = _("Give a reason, in at most %(limit)d characters of plain text.")
        raise Refused("invalid", message % {"limit": LONGEST_REASON}, 400)
    return reason


def write(kind: Kind, by: User, reason: str, **about: Any) -> Act:
    return Act.objects.create(kind=kind, by=by, reason=reason, **about)


def acts() -> QuerySet[Act]:
    return Act.objects.select_related("by", "player", "report").order_by("-pk")
