"""Files: standings as spreadsheets, and dates for a calendar."""

from functools import partial

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from matches.common import links
from matches.tournaments.models import Series, Tournament
from matches.tournaments.services import calendar, export, series_export

TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "ics": "text/calendar; charset=utf-8",
}


def _file(content: bytes, title: str, kind: str) -> HttpResponse:
    name = slugify(title, allow_unicode=True) or ("calendar" if kind == "ics" else "standings")
    disposition = content_disposition_header(True, f"{name}.{kind}") or "attachment"
    return HttpResponse(content, content_type=TYPES[kind], headers={"Content-Disposition": disposition})


@require_safe
def standings(request: HttpRequest, id: int, kind: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=id)
    if kind == "csv":
        return _file(export.as_csv(tournament), tournament.name, kind)
    if kind == "xlsx":
        return _file(export.as_xlsx(tournament, partial(links.link, request)), tournament.name, kind)
    raise Http404


@require_safe
def series_standings(request: HttpRequest, id: int, kind: str) -> HttpResponse:
    series = get_object_or_404(Series, pk=id)
    if write := {"csv": series_export.as_csv, "xlsx": series_export.as_xlsx}.get(kind):
        return _file(write(series), series.name, kind)
    raise Http404


def _calendar(request: HttpRequest, tournaments: QuerySet[Tournament], title: str) -> HttpResponse:
    return _file(calendar.as_ics(tournaments, title, partial(links.link, request)), title, "ics")


@require_safe
def date(request: HttpRequest, id: int) -> HttpResponse:
    name = get_object_or_404(Tournament, pk=id).name
    return _file(calendar.as_ics(Tournament.objects.filter(pk=id), "", partial(links.link, request)), name, "ics")


@require_safe
def series_dates(request: HttpRequest, id: int) -> HttpResponse:
    series = get_object_or_404(Series, pk=id)
    return _calendar(request, series.tournaments.filter(hidden=False), series.name)


@require_safe
def all_dates(request: HttpRequest) -> HttpResponse:
    return _calendar(request, Tournament.objects.filter(hidden=False), _("Tournaments"))
