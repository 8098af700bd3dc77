"""Take a match out of ratings and statistics. Its log and replay stay."""

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.accounts.names import storable
from matches.common.errors import Refused
from matches.jobs.models import Job
from matches.jobs.services import running, starting
from matches.ladder.models import Result, Season
from matches.ladder.services import computing
from matches.ladder.services.locks import Lock
from matches.models import Match
from matches.scorepads.models import Scorepad

REASON_LENGTH = 500
SERIES = "ratings"


@transaction.atomic
def void(match: Match, by: User, reason: str) -> None:
    """Void the match, and have the ratings that came after it recomputed. The caller checks that `by` may do so."""
    reason = reason.strip()
    if not reason or len(reason) > REASON_LENGTH or not storable(reason):
        raise Refused("invalid", _("Give a reason of at most %(limit)d characters.") % {"limit": REASON_LENGTH}, 400)
    if not Match.objects.filter(pk=match.pk, voided_at=None).update(voided_at=Now(), voided_by=by, void_reason=reason):
        raise Refused("already_void", _("This match is already void."), 409)
    match.refresh_from_db(fields=["voided_at", "voided_by", "void_reason", "ladder"])
    if match.ladder:
        starting.start(recompute, {"match_id": match.pk}, series=SERIES, must_finish=True)


def voided(pad: Scorepad) -> None:
    if pad.counted_at:
        starting.start(recompute, {"match_id": pad.pk}, series=SERIES, must_finish=True)


def recompute(job: Job, match_id: str) -> None:
    """Goes a stretch at a time, so new results are rated meanwhile. It comes to them last, and mends them too."""
    with transaction.atomic():
        Lock.RATINGS.take()  # Whoever rates the match after this sees that it is void.
        result = Result.objects.filter(Q(match=match_id) | Q(scorepad=match_id)).first()
    if result is None:
        return
    ladder, spans = result.game.ladder, [None, *_season_of(result)]
    done, total = 0, sum(computing.results_of(ladder, span).filter(order__gte=result.order).count() for span in spans)
    for span in spans:
        since: int | None = result.order
        while since is not None:
            with transaction.atomic():
                Lock.RATINGS.take()
                if span:
                    span.refresh_from_db()  # It may have closed.
                since = computing.recompute_stretch(ladder, span, since)
            done += computing.STRETCH
            running.report(job, done, total)


def _season_of(result: Result) -> list[Season]:
    """The match's season, unless its table was final before the void."""
    season, voided_at = result.season, result.game.voided_at
    return [season] if season and not (season.closed_at and voided_at and season.closed_at < voided_at) else []
