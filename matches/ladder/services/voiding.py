"""Take a match out of ratings and statistics. Its log and replay stay."""

from django.db import transaction
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.accounts.names import storable
from matches.common.errors import Refused
from matches.ladder.models import Result
from matches.ladder.services.computing import compute
from matches.ladder.services.locks import Lock
from matches.models import Match

REASON_LENGTH = 500


@transaction.atomic
def void(match: Match, by: User, reason: str) -> None:
    """Void the match and recompute the ratings that came after it. The caller checks that `by` may do so."""
    reason = reason.strip()
    if not reason or len(reason) > REASON_LENGTH or not storable(reason):
        raise Refused("invalid", _("Give a reason of at most %(limit)d characters.") % {"limit": REASON_LENGTH}, 400)
    Lock.RATINGS.take()
    if not Match.objects.filter(pk=match.pk, voided_at=None).update(voided_at=Now(), voided_by=by, void_reason=reason):
        raise Refused("already_void", _("This match is already void."), 409)
    match.refresh_from_db(fields=["voided_at", "voided_by", "void_reason", "ladder"])
    if result := Result.objects.select_related("season").filter(match=match).first():
        compute(match.ladder, None, since=result.order)
        if result.season and result.season.closed_at is None:
            compute(match.ladder, result.season, since=result.order)
