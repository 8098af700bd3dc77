"""What the tournament pages share: finding the tournament, the organisers' door, and the visitor's place."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.live.topics import follow
from matches.service import access
from matches.tournaments.models import Round, Tournament
from matches.tournaments.pages import topics
from matches.tournaments.services import board, entries, scores, whereabouts

TABLES_A_PAGE = 48
P = ParamSpec("P")


def for_organisers(
    view: Callable[Concatenate[HttpRequest, Tournament, User, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, int, P], HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: Any, **kwargs: Any) -> HttpResponse:
        tournament = get_object_or_404(Tournament, pk=kwargs.pop("id"))
        if not isinstance(request.user, User):
            return redirect_to_login(request.get_full_path())
        if not access.may_organise(request.user, tournament):
            raise PermissionDenied(_("Only this tournament's organisers can do that."))
        return view(request, tournament, request.user, *args, **kwargs)

    return guarded


def planner(request: HttpRequest) -> User:
    if not (isinstance(request.user, User) and access.may_create_tournaments(request.user)):
        raise PermissionDenied(_("Only staff can create a tournament or a series."))
    return request.user


def page(request: HttpRequest, tournament: Tournament, name: str, /, **context: Any) -> HttpResponse:
    if "me" not in context:
        follow(request, topics.WHEREABOUTS, tournament.pk, request.user.pk, not name.startswith("organise/"))
    shared = {
        "tournament": tournament,
        "tab": name,
        "organiser": (organiser := access.may_organise(request.user, tournament)),
        "as_for_all": not organiser,
        "announcement": tournament.announcement,
    }
    context = {**shared, **(context if "me" in context else {**own_part(request, tournament), **context})}
    response = render(request, f"tournaments/{name}.html", context)
    add_never_cache_headers(response)
    return response


def own_part(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """Where the visitor stands in the tournament, and where they should be sitting."""
    me = tournament.entrants.filter(user=request.user).first() if isinstance(request.user, User) else None
    if me is None or (told := whereabouts.of(tournament, [me.user_id]).get(me.user_id)) is None:
        return {"me": None}
    return {
        "me": me,
        "told": told,
        "may_come_back": entries.may_come_back(tournament, told),
        "check_in_open": entries.check_in_is_open(tournament),
    }


def round_context(request: HttpRequest, round: Round | None, so_far: scores.Scores) -> dict[str, Any]:
    if round is None:
        return {}
    tables = Paginator(board.tables_of(round), TABLES_A_PAGE).get_page(request.GET.get("page"))
    return {"round": round, "page": tables, "cards": board.cards(tables, so_far), "byes": board.byes_of(round)}
