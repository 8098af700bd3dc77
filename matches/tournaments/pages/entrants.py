"""The organiser at the door: the list of entrants, adding them, and their cards."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from matches.accounts import names
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.live.topics import follow
from matches.tournaments.models import Stage, Tournament
from matches.tournaments.pages import topics
from matches.tournaments.pages.common import for_organisers, page
from matches.tournaments.services import entries, pairs, scores


@require_http_methods(["GET", "HEAD", "POST"])
@for_organisers
def entrants(request: HttpRequest, tournament: Tournament, user: User) -> HttpResponse:
    follow(request, topics.STANDINGS, tournament.pk)
    if request.method == "POST":
        _add(request, tournament, user)
        return redirect(request.path)
    found = tournament.entrants.select_related("user", "partner__user")
    if (search := request.GET.get("q", "").strip()) and names.storable(search):
        found = found.filter(Q(listed_name__icontains=search) | names.holding(search, "user__"))
    return page(
        request,
        tournament,
        "organise/entrants",
        page=Paginator(found, 100).get_page(request.GET.get("page")),
        search=search,
        registered=entries.entered(tournament).count(),
        present=entries.present(tournament).count(),
        open=(open := entries.takes_newcomers(tournament)),
        missing=[] if open or tournament.stage == Stage.FINISHED else scores.for_display(tournament).missing,
        single=pairs.free(tournament) if tournament.in_pairs and open else [],
    )


def _add(request: HttpRequest, tournament: Tournament, user: User) -> None:
    name = request.POST.get("name", "").strip()
    try:
        if request.POST.get("kind") == "guest":
            entrant = entries.enter_guest(tournament, user, names.clean_nickname(name))
        else:
            entrant = entries.enter(tournament, user, entries.account_named(name))
    except ValidationError as error:
        messages.error(request, error.messages[0])
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, _("%(name)s is entered and checked in.") % {"name": entrant.name})


@require_safe
@for_organisers
def entrant(request: HttpRequest, tournament: Tournament, user: User, entrant_id: int) -> HttpResponse:
    entrant = get_object_or_404(tournament.entrants, pk=entrant_id)
    acts = tournament.acts.filter(entrant=entrant).select_related("by", "entrant__user", "table__round")
    context = {"entrant": entrant, "acts": acts, "fixed": pairs.is_fixed(entrant)}
    return page(request, tournament, "organise/entrant", tab="organise/entrants", **context)


@require_safe
@for_organisers
def cards(request: HttpRequest, tournament: Tournament, user: User) -> HttpResponse:
    holders = tournament.entrants.exclude(key="").filter(user__is_guest=True).select_related("user")
    shown = Paginator(holders, 120).get_page(request.GET.get("page"))
    return page(request, tournament, "organise/cards", tab="organise/entrants", page=shown)
