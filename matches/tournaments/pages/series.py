"""A series' table and one player's arithmetic, and the pages on which staff set it up."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from matches.live.topics import follow
from matches.people.models import Person
from matches.people.services import entries as people
from matches.tournaments import wording
from matches.tournaments.models import EntryStatus, Series, Stage, Tournament
from matches.tournaments.pages import topics
from matches.tournaments.pages.common import planner
from matches.tournaments.pages.forms import SeriesForm
from matches.tournaments.services import series as service

OFFERED = 200


@require_safe
def table(request: HttpRequest, id: int) -> HttpResponse:
    follow(request, topics.SERIES, id)
    series = get_object_or_404(Series, pk=id)
    so_far = service.table(series)
    shown = Paginator(so_far.rows, 100).get_page(request.GET.get("page"))
    players = Count("entrants", filter=Q(entrants__status=EntryStatus.ENTERED))
    context = {
        "series": series,
        "page": shown,
        "finished": so_far.tournaments,
        "rows": [(row.user, row.total, so_far.cells(row)) for row in shown],
        "to_come": series.tournaments.exclude(Q(stage=Stage.FINISHED) | Q(hidden=True))
        .annotate(players=players)
        .order_by("starts_at"),
    }
    return render(request, "tournaments/series/table.html", context)


@require_safe
def player(request: HttpRequest, id: int, user_id: int) -> HttpResponse:
    follow(request, topics.SERIES, id)
    series = get_object_or_404(Series, pk=id)
    if owner := people.owners([user_id]).get(user_id):
        return redirect("tournaments:series_player", id, owner.pk)
    so_far = service.table(series)
    row = next((row for row in so_far.rows if row.user.pk == user_id), None)
    if row is None:
        return redirect(series)
    played = zip(so_far.tournaments, so_far.cells(row), strict=True)
    context = {
        "series": series,
        "who": row.user,
        "total": row.total,
        "results": [(tournament, result, wording.series_status(result)) for tournament, result in played if result],
        "counted": [result for result in row.total.results if result.counted],
        "unclaimed": Person.objects.unclaimed().filter(user=user_id).first(),
    }
    return render(request, "tournaments/series/player.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest, id: int | None = None) -> HttpResponse:
    planner(request)
    series = Series() if id is None else get_object_or_404(Series, pk=id)
    form = SeriesForm(request.POST if request.method == "POST" else None, series)
    if form.is_valid():
        try:
            saved = service.save(Series(pk=id), form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, _("The settings are saved.") if id else _("Now choose the series' tournaments."))
            return redirect(saved) if id else redirect("tournaments:series_settings", saved.pk)
    context = {
        "series": series,
        "form": form,
        "members": series.tournaments.order_by("starts_at") if id else [],
        "free": Tournament.objects.filter(series=None).order_by("-starts_at")[:OFFERED],
    }
    return render(request, "tournaments/series/settings.html", context)


@login_required
@require_POST
def choose(request: HttpRequest, id: int, tournament_id: int) -> HttpResponse:
    by, series = planner(request), get_object_or_404(Series, pk=id)
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    if tournament.series in (series, None):
        service.put_in(tournament, by, None if "remove" in request.POST else series)
    else:
        messages.error(request, _("That tournament is in another series. Take it out there first."))
    return redirect("tournaments:series_settings", id)
