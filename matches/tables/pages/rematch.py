"""The last sheet's rematch button, which follows the rematch as it fills, starts or closes."""

from collections.abc import Collection
from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.live.topics import Key, Topic, follow_from
from matches.models import Match
from matches.service import access, lobby
from matches.tables.pages.common import shows_refusals
from matches.tables.services import rematches

WITHOUT_ME = ("removed", "full", "started", "finished")


def _standings(keys: Collection[Key]) -> dict[Key, object]:
    """By match and user."""
    found = rematches.after({match for match, _user in keys})
    return {(match, user): (found[match].standing(user), found[match].id) for match, user in keys if match in found}


REMATCH = Topic("rematch", _standings, gap_seconds=1)


def button(request: HttpRequest, match: Match) -> dict[str, Any]:
    """What `tables/table/rematch.html` shows. Until there is a rematch, it costs no query."""
    again = rematches.after([match.id]).get(match.id) if match.rematch_id else None
    standing = again.standing(request.user.pk) if again else "none"
    follow_from(request, REMATCH, (match.id, request.user.pk), again and (standing, again.id))
    return {
        "standing": standing,
        "again": again,
        "may_watch": again and again.public and access.may_see_club(request.user),
    }


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def rematch(request: HttpRequest, match_id: str) -> HttpResponse:
    if request.method == "POST":
        return _join(request, match_id=match_id)
    match = _own(request, match_id)
    return render(request, "tables/table/rematch.html", {"match": match, "rematch": button(request, match)})


@shows_refusals
def _join(request: HttpRequest, match_id: str) -> HttpResponse:
    match = _own(request, match_id)
    try:
        return redirect(lobby.rematch(match, cast(User, request.user), browser=True))
    except Refused:
        if button(request, match)["standing"] not in WITHOUT_ME:
            raise
        return redirect(match)  # Whose last sheet says what happened.


def _own(request: HttpRequest, match_id: str) -> Match:
    viewer = access.viewer_of(request.user, match_id, request.GET.get("share", ""))
    if viewer.seat is None:
        raise Refused("forbidden", _("You have no seat at this table."), 403)
    return viewer.match
