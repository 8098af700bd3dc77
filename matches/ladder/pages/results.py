"""A match's effect on ratings, and voiding it."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import user_passes_test
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.jobs.pages import follow_series
from matches.ladder.pages.forms import VoidForm
from matches.ladder.services import voiding
from matches.ladder.services.rating import is_due
from matches.models import Match, Origin
from matches.service import access


@require_safe
def rated_yet(request: HttpRequest, match_id: str) -> HttpResponse:
    """Reloads the result page once the match is rated. It doesn't even tell whether the match exists."""
    match = Match.objects.filter(pk=match_id).first()
    return HttpResponse(status=204) if match and is_due(match) else HttpResponseClientRefresh()


@require_safe
def recomputing(request: HttpRequest) -> HttpResponse:
    """The part that `{% recomputing %}` draws, for a page that is watching it."""
    context = {"address": request.path, "progress": follow_series(request, voiding.SERIES), "is_watched": True}
    return render(request, "ladder/recomputing.html", context)


@user_passes_test(access.may_void_matches, login_url="admin:login")
def void(request: HttpRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id, ended_at__isnull=False)
    if match.origin == Origin.TOURNAMENT:
        # Its standings and its record of acts must follow.
        messages.info(request, _("Void a tournament's match from its table's Manage page, under Tables."))
        return redirect(match.home_url)
    if match.voided_at:
        messages.info(request, _("This match is already void."))
        return redirect("replays:match", match.pk)
    form = VoidForm(request.POST or None)
    if form.is_valid():
        try:
            voiding.void(match, cast(User, request.user), form.cleaned_data["reason"])
        except Refused as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, _("The match is void, and later ratings are recomputed."))
            return redirect("replays:match", match.pk)
    return render(request, "ladder/void.html", {"form": form, "seats": match.seats.select_related("user")})
