"""What anyone can see."""

from collections.abc import Iterable
from itertools import takewhile
from math import ceil
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from matches.live.topics import follow
from matches.service import access
from matches.tournaments import wording
from matches.tournaments.formats.points import scaled
from matches.tournaments.formats.seating import table_sizes
from matches.tournaments.formats.standings import Standing
from matches.tournaments.models import Entrant, EntryStatus, Format, Kind, Series, Stage, Tournament
from matches.tournaments.pages import topics
from matches.tournaments.pages.common import page, round_context
from matches.tournaments.services import board, entries, scores

PROJECTED_ROWS = 18
# Tables are three abreast, in as many rows as have at most this many lines, each table's heading counting as three.
PROJECTED_LINES = 14
# The rounds of a knockout that have more tables than this are listed, not drawn.
BRACKET_TABLES = 32


@require_safe
def tournaments(request: HttpRequest) -> HttpResponse:
    counted = Tournament.objects.annotate(players=Count("entrants", filter=Q(entrants__status=EntryStatus.ENTERED)))
    hidden = counted.filter(hidden=True).order_by("-starts_at", "-pk")
    if not access.may_create_tournaments(request.user):
        hidden = hidden.filter(organisers=request.user.pk or 0)
    counted = counted.filter(hidden=False)
    finished = Paginator(counted.filter(stage=Stage.FINISHED).order_by("-starts_at", "-pk"), 20)
    context = {
        "current": counted.exclude(stage=Stage.FINISHED).order_by("stage", "starts_at", "pk")[:100],
        "page": finished.get_page(request.GET.get("page")),
        "hidden": hidden[:100],
        "all_series": Series.objects.annotate(size=Count("tournaments", filter=Q(tournaments__hidden=False))).order_by(
            "-pk"
        )[:50],
    }
    return render(request, "tournaments/list.html", context)


def _rows(tournament: Tournament, so_far: scores.Scores, rows: Iterable[Standing]) -> list[dict[str, Any]]:
    criteria = wording.criteria(tournament)
    return [
        {
            "standing": row,
            "entrant": so_far.entrants[row.id],
            "figures": [(name, wording.figure(row, name)) for name in criteria],
        }
        for row in rows
    ]


def _tie_breaks(tournament: Tournament) -> list[tuple[str, Any, Any]]:
    return [(name, *wording.TIE_BREAKS[name]) for name in wording.criteria(tournament)]


def _podium(tournament: Tournament, so_far: scores.Scores) -> list[dict[str, Any]]:
    top = [row for row in so_far.ranking[:3] if row.eligible]
    return _rows(tournament, so_far, top) if tournament.stage == Stage.FINISHED else []


@require_safe
def tournament(request: HttpRequest, id: int) -> HttpResponse:
    follow(request, topics.OVERVIEW, id)
    tournament = get_object_or_404(Tournament, pk=id)
    entered = entries.entered(tournament).select_related("user", "partner__user")
    count = entered.count()
    sizes = sorted({tournament.sides, *table_sizes(count // tournament.team_size, tournament.sides)}, reverse=True)
    podium = _podium(tournament, scores.for_display(tournament)) if tournament.stage == Stage.FINISHED else []
    registration_open = entries.registration_is_open(tournament)
    news = tournament.acts.filter(kind__in=[Kind.ANNOUNCE, Kind.TAKE_DOWN]).order_by("-pk")[:10]
    return page(
        request,
        tournament,
        "overview",
        blurb=wording.blurb(tournament),
        podium=podium,
        part="-".join(["open" if registration_open else "closed", *(str(row["entrant"].pk) for row in podium)]),
        count=count,
        entrants=entered[:200],
        last_act=tournament.acts.values_list("pk").last(),
        waiting=tournament.entrants.filter(status=EntryStatus.WAITING).count(),
        registration_open=registration_open,
        scales=[(size * tournament.team_size, scaled(tournament.scheme.points, size)) for size in sizes],
        announcements=list(takewhile(lambda act: act.kind == Kind.ANNOUNCE, news))[1:],
    )


@require_safe
def standings(request: HttpRequest, id: int) -> HttpResponse:
    follow(request, topics.STANDINGS, id)
    tournament = get_object_or_404(Tournament, pk=id)
    so_far = scores.for_display(tournament)
    shown = Paginator(so_far.ranking, 100).get_page(request.GET.get("page"))
    context = {"rows": _rows(tournament, so_far, shown), "page": shown, "tie_breaks": _tie_breaks(tournament)}
    return page(request, tournament, "standings", **context)


@require_safe
def entrant(request: HttpRequest, id: int, entrant_id: int) -> HttpResponse:
    """One player's score, with the working."""
    entrant = get_object_or_404(Entrant, tournament=id, pk=entrant_id)
    tournament = entrant.tournament
    so_far = scores.for_display(tournament)
    context: dict[str, Any] = {"entrant": entrant, "tab": "standings"}
    if row := so_far.by_id.get(entrant.side):
        opponents = [(so_far.entrants[other], so_far.by_id[other].points, won) for other, won in row.opponents]
        context |= {
            "standing": row,
            "working": [(name, title, wording.figure(row, name)) for name, title, _ in _tie_breaks(tournament)],
            "counted": [line for line in row.lines if not line.final],
            "opponents": opponents,
            "walkovers": [so_far.entrants[id] for id in row.walkovers],
            "level": [opponent for opponent in opponents if opponent[1] == row.points],
            "above": so_far.entrants[so_far.ranking[row.place - 2].id] if row.place > 1 else None,
            "behind_on": wording.TIE_BREAKS[row.behind_on][0] if row.behind_on else "",
        }
    return page(request, tournament, "entrant", **context)


@require_safe
def tables(request: HttpRequest, id: int, number: int | None = None) -> HttpResponse:
    follow(request, topics.BOARD, id)
    tournament = get_object_or_404(Tournament, pk=id)
    started = tournament.drawn_rounds.exclude(started_at=None)
    round = get_object_or_404(started, number=number) if number is not None else started.last()
    context = round_context(request, round, scores.for_display(tournament))
    return page(request, tournament, "tables", started=started, **context)


@require_safe
def bracket(request: HttpRequest, id: int) -> HttpResponse:
    follow(request, topics.BOARD, id)
    tournament = get_object_or_404(Tournament, pk=id, format=Format.KNOCKOUT)
    so_far = scores.for_display(tournament)
    started = tournament.drawn_rounds.exclude(started_at=None).annotate(size=Count("tables")).order_by("number")
    columns = [
        (
            round,
            board.cards(board.tables_of(round), so_far) if round.size <= BRACKET_TABLES else [],
            board.byes_of(round),
        )
        for round in started
    ]
    return page(request, tournament, "bracket", columns=columns)


@require_safe
def projector(request: HttpRequest, id: int) -> HttpResponse:
    """For the wall. What doesn't fit takes turns, by the slide number that the page counts up."""
    follow(request, topics.BOARD, id)
    tournament = get_object_or_404(Tournament, pk=id)
    so_far = scores.for_display(tournament)
    given = request.headers.get("X-Slide", "")
    slide = int(given) if given.isdecimal() and len(given) < 10 else 0
    count = len(so_far.ranking) or 1
    # Shared out evenly, so that whoever is last isn't alone on the wall.
    rows = Paginator(so_far.ranking, ceil(count / ceil(count * tournament.team_size / PROJECTED_ROWS)))
    round = tournament.drawn_rounds.exclude(started_at=None).last()
    context: dict[str, Any] = {
        "rows": _rows(tournament, so_far, rows.page(slide % rows.num_pages + 1)),
        "podium": _podium(tournament, so_far),
        "registration_open": entries.registration_is_open(tournament),
        "round": round,
        "me": None,
    }
    if round and tournament.stage == Stage.RUNNING:
        pages = Paginator(board.tables_of(round), 3 * (PROJECTED_LINES // (tournament.table_size + 3)))
        context |= {"cards": board.cards(pages.page(slide % pages.num_pages + 1), so_far), "byes": board.byes_of(round)}
    return page(request, tournament, "projector", **context)
