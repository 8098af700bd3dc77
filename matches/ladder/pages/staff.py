"""The pages where staff publish ladders and run seasons."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from matches.common.errors import Refused
from matches.ladder.models import Rating, Season
from matches.ladder.pages.forms import LadderNameForm, SeasonForm
from matches.ladder.services import publishing, seasons
from matches.models import ClubLadder
from matches.scorepads.services import ladder_choice
from matches.service import access
from matches.service.ladders import named
from matches.tables.rules_form import RulesForm

View = Callable[..., HttpResponse]


def _for_staff(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, **route: Any) -> HttpResponse:
        if not access.may_manage_ladders(request.user):
            raise PermissionDenied(_("Only staff can change ladders and seasons."))
        return view(request, **route)

    return never_cache(login_required(checked))


@_for_staff
@require_http_methods(["GET", "HEAD", "POST"])
def ladders(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form, rules_form = LadderNameForm(data), RulesForm(data, user=request.user, prefix="rules")
    if form.is_valid() and rules_form.is_valid():
        try:
            ladder = publishing.publish(form.cleaned_data["name"], rules_form.rules())
        except Refused as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, _("The ladder “%(name)s” is published.") % {"name": ladder.name})
            return redirect("ladder:manage")
    players = dict(Rating.objects.filter(season=None).values_list("ladder").annotate(Count("pk")))
    rows = [(each, players.get(each.key, 0)) for each in ClubLadder.objects.order_by("-retired_at", "id")]
    return render(request, "ladder/manage.html", {"form": form, "rules_form": rules_form, "rows": rows})


@_for_staff
@require_POST
def change_ladder(request: HttpRequest, ladder_id: str) -> HttpResponse:
    ladder = publishing.published_as(ladder_id)
    try:
        if "retire" in request.POST:
            publishing.retire(ladder)
            done = _("The ladder “%(name)s” is retired.")
        elif "bring_back" in request.POST:
            publishing.bring_back(ladder)
            done = _("The ladder “%(name)s” takes matches again.")
        else:
            publishing.rename(ladder, request.POST.get("name", ""))
            done = _("The ladder is now called “%(name)s”.")
        messages.success(request, done % {"name": ladder.name})
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect("ladder:manage")


@_for_staff
@require_POST
def take_real_cards(request: HttpRequest, ladder_id: str) -> HttpResponse:
    ladder, takes = named(ladder_id), bool(request.POST.get("takes"))
    ladder_choice.choose(ladder, takes)
    done = (
        _("The ladder “%(name)s” takes real cards.") if takes else _("The ladder “%(name)s” doesn't take real cards.")
    )
    messages.success(request, done % {"name": ladder.name})
    return redirect("ladder:manage")


@_for_staff
@require_http_methods(["GET", "HEAD", "POST"])
def season(request: HttpRequest, season_id: int | None = None) -> HttpResponse:
    """A form is sent to its own season's address, so that one left open never changes the next season."""
    if request.method != "POST":
        current = seasons.current()
        initial = {"name": current.name, "last_day": current.last_day} if current else {}
        return _seasons_page(request, SeasonForm(initial=initial), current)
    form, chosen = SeasonForm(request.POST), None if season_id is None else get_object_or_404(Season, pk=season_id)
    if not form.is_valid():
        return _seasons_page(request, form, chosen)
    try:
        if chosen:
            seasons.change(chosen, **form.cleaned_data)
            messages.success(request, _("The season “%(name)s” is saved.") % {"name": chosen.name})
        else:
            opened = seasons.open_season(**form.cleaned_data)
            messages.success(request, _("The season “%(name)s” is open.") % {"name": opened.name})
    except Refused as refusal:
        if refusal.code == "invalid":
            form.add_error(None, refusal.message)
            return _seasons_page(request, form, chosen)
        messages.error(request, refusal.message)
    return redirect("ladder:seasons")


def _seasons_page(request: HttpRequest, form: SeasonForm, season: Season | None) -> HttpResponse:
    context = {"form": form, "season": season, "past": Season.objects.exclude(closed_at=None)}
    return render(request, "ladder/seasons.html", context)


@_for_staff
@require_POST
def close_season(request: HttpRequest, season_id: int) -> HttpResponse:
    chosen = get_object_or_404(Season, pk=season_id)
    seasons.close_season(chosen)
    messages.success(request, _("The season “%(name)s” is closed.") % {"name": chosen.name})
    return redirect("ladder:seasons")
