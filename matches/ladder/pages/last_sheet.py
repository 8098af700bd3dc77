"""The part of a table's last sheet that says what the match counts for: a rating change, or nothing if it is void."""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.ladder.models import Change, Result
from matches.ladder.services.rating import is_due
from matches.live.topics import Key, Topic, follow, follow_from_nothing
from matches.models import Match, Status
from matches.service import access


def _outcomes(keys: Collection[Key]) -> dict[Key, object]:
    """By match. One that is in play, or unrated, has no facts, so its table fetches nothing."""
    counted = Q(status=Status.FINISHED) & ~Q(ladder="")
    found = Match.objects.filter(counted | Q(voided_at__isnull=False), pk__in=[id for (id,) in keys])
    is_rated = Exists(Result.objects.filter(match=OuterRef("pk")))
    return {(id,): facts for id, *facts in found.values_list("pk", "voided_at", is_rated)}


OUTCOME = Topic("outcome", _outcomes, gap_seconds=1)


def facts(request: HttpRequest, match: Match) -> dict[str, Any]:
    """What `ladder/last_sheet.html` shows. While the match is in play, it costs no query."""
    shown = {"match": match, "request": request}
    if not (match.voided_at or (match.status == Status.FINISHED and match.ladder)):
        follow_from_nothing(request, OUTCOME, match.pk)
        return shown
    follow(request, OUTCOME, match.pk)
    if match.voided_at or not request.user.is_authenticated:
        return shown
    due = is_due(match)
    own = Change.objects.filter(result__match=match, season=None, user=request.user.pk)
    return shown | {"due": due, "change": None if due else own.first()}


@require_safe
@never_cache
def outcome(request: HttpRequest, match_id: str) -> HttpResponse:
    match = access.viewer_of(request.user, match_id, request.GET.get("share", "")).match
    return render(request, "ladder/last_sheet.html", facts(request, match))
