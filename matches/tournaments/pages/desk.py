"""The organiser's desk: the next step, the live board, one table, and the record."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.live.topics import follow
from matches.tournaments.models import Repeats, Round, Stage, Tournament, round_title
from matches.tournaments.pages import topics
from matches.tournaments.pages.common import for_organisers, page, round_context
from matches.tournaments.pages.forms import OrderForm
from matches.tournaments.services import board, draw, entries, orders, rounds, scores

# For orders whose effect isn't plain on the page that follows.
CONFIRMATIONS = {
    "add_time": gettext_lazy("Time has been added."),
    "correct": gettext_lazy("The result is corrected, and the standings follow it."),
    "void": gettext_lazy("The result is void."),
    "new_link": gettext_lazy("This player's old links no longer work. Print the card again."),
    "swap": gettext_lazy("The two players have changed places."),
}


@require_safe
@for_organisers
def desk(request: HttpRequest, tournament: Tournament, user: User) -> HttpResponse:
    follow(request, topics.BOARD, tournament.pk)
    rounds.record_results(tournament)
    so_far, round = scores.for_display(tournament), tournament.drawn_rounds.last()
    live = rounds.live_tables(tournament)
    context: dict[str, Any] = {
        "registered": entries.entered(tournament).count(),
        "present": entries.present(tournament).count(),
        "schedules": Repeats.choices,
        "live": live.count(),
        "paused": live.exclude(paused_at=None).count(),
        **round_context(request, round, so_far),
    }
    context["unchecked"] = context["registered"] - context["present"] if entries.takes_newcomers(tournament) else 0
    if not context["live"] and tournament.stage != Stage.FINISHED:
        wanted = draw.next_round(tournament, so_far)
        context["next_title"] = round_title(wanted.number, wanted.final) if wanted else ""
        if round and not round.started_at:
            # A draft is shown whole, so that any two players can be swapped.
            context |= {"cards": board.cards(board.tables_of(round), so_far), "stale": not rounds.fits(round, wanted)}
            return page(request, tournament, "organise/draft", tab="organise/desk", **context)
    return page(request, tournament, "organise/desk", **context)


@require_safe
@for_organisers
def table(request: HttpRequest, tournament: Tournament, user: User, number: int, table: int) -> HttpResponse:
    follow(request, topics.BOARD, tournament.pk)
    round = get_object_or_404(Round, tournament=tournament, number=number, started_at__isnull=False)
    rounds.record_results(tournament)
    found = get_object_or_404(board.tables_of(round), number=table)
    [card] = board.cards([found], scores.for_display(tournament))
    seats = {sitting.entrant_id: sitting.seat for sitting in found.sittings.all()}
    return page(
        request,
        tournament,
        "organise/table",
        tab="organise/desk",
        round=round,
        card=card,
        chairs=sorted(card.chairs, key=lambda chair: seats[chair.entrant.pk]),
        places=range(1, len(seats) + 1),
        acts=tournament.acts.filter(table=found).select_related("by", "entrant__user", "table__round"),
    )


@require_safe
@for_organisers
def record(request: HttpRequest, tournament: Tournament, user: User) -> HttpResponse:
    acts = tournament.acts.select_related("by", "entrant__user", "table__round").order_by("-pk")
    return page(request, tournament, "organise/record", page=Paginator(acts, 100).get_page(request.GET.get("page")))


@require_POST
@for_organisers
def order(request: HttpRequest, tournament: Tournament, user: User) -> HttpResponse:
    form = OrderForm(request.POST)
    if form.is_valid():
        try:
            orders.carry_out(tournament, user, form.order())
        except Refused as refusal:
            messages.error(request, refusal.message)
        else:
            messages.success(request, CONFIRMATIONS.get(form.cleaned_data["type"], ""))
    for name, faults in form.errors.items():
        messages.error(request, _("%(field)s: %(fault)s") % {"field": form[name].label, "fault": faults[0]})
    back = request.POST.get("next", "")
    safe = back.startswith("/") and back.isprintable() and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if safe and len(back) < 500 else reverse("tournaments:organise", args=[tournament.pk]))
