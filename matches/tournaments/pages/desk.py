"""The organiser's desk: the next step, the live board, one table, and the record."""

from fractions import Fraction
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.live.topics import follow
from matches.tournaments.models import Format, Repeats, Round, Stage, Tournament, round_title
from matches.tournaments.pages import topics
from matches.tournaments.pages.common import for_organisers, page, round_context
from matches.tournaments.pages.forms import OrderForm
from matches.tournaments.services import board, draw, entries, orders, pairs, rounds, scores

# For orders whose effect isn't plain on the page that follows.
CONFIRMATIONS = {
    "add_time": gettext_lazy("Time has been added."),
    "correct": gettext_lazy("The result is corrected, and the standings follow it."),
    "void": gettext_lazy("The result is void."),
    "new_link": gettext_lazy("Here is the new link. Any earlier one no longer works."),
    "rename": gettext_lazy("The player is renamed."),
    "merge": gettext_lazy("The two entries are now one."),
    "swap": gettext_lazy("They have changed places."),
    "take_back": gettext_lazy("The round is taken back, and its matches are void."),
}
# Each part is fetched by itself, and the tables are most of the desk's cost.
PARTS_WITHOUT_TABLES = ("tools", "latest-round")
ONLY_PLACES = gettext_lazy("The places are corrected, but nobody's points have changed: a race goes by card points.")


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
        "round": round,
    }
    if request.headers.get("X-Live-Part") not in PARTS_WITHOUT_TABLES:
        context |= round_context(request, round, so_far)
    context["unchecked"] = context["registered"] - context["present"] if entries.takes_newcomers(tournament) else 0
    context |= _warnings(tournament, so_far)
    if not context["live"] and tournament.stage != Stage.FINISHED:
        wanted = so_far.outlook.next_round
        context["next_title"] = round_title(wanted.number, wanted.final) if wanted else ""
        context["replay_final"] = bool(wanted and so_far.rounds and so_far.rounds[-1].final)
        context["missing"] = so_far.missing
        context["unpaired"] = pairs.left_out(tournament) if wanted and entries.takes_newcomers(tournament) else []
        if round and not round.started_at and wanted:
            # A draft is shown whole, so that any two players can be swapped.
            context["cards"] = board.cards(board.tables_of(round), so_far)
            context["stale"] = draw.why_stale(tournament, round, wanted)
            return page(request, tournament, "organise/draft", tab="organise/desk", **context)
        if round and not round.started_at:  # The draft is of a round that is no longer called for.
            context |= round_context(request, context["latest"], so_far)
    return page(request, tournament, "organise/desk", **context)


def _warnings(tournament: Tournament, so_far: scores.Scores) -> dict[str, Any]:
    """What the rulings have left amiss, and the round that could be taken back to mend it."""
    latest = tournament.drawn_rounds.exclude(started_at=None).last()
    last = so_far.rounds[-1] if so_far.rounds else None
    void_final = tournament.stage == Stage.FINISHED and last and last.final and last.tables[0].state == "void"
    context: dict[str, Any] = {"latest": latest, "void_final": void_final}
    if found := so_far.outlook.mismatch:
        context["mismatch"] = {
            "round": round_title(found.round, found.final),
            "seated": [so_far.entrants[id] for id in found.seated],
            "left_out": [so_far.entrants[id] for id in found.left_out],
        }
    return context


@require_safe
@for_organisers
def table(request: HttpRequest, tournament: Tournament, user: User, number: int, table: int) -> HttpResponse:
    follow(request, topics.BOARD, tournament.pk)
    round = get_object_or_404(Round, tournament=tournament, number=number, started_at__isnull=False)
    rounds.record_results(tournament)
    found = get_object_or_404(board.tables_of(round), number=table)
    so_far = scores.for_display(tournament)
    [card] = board.cards([found], so_far)
    seats = {sitting.entrant_id: sitting.seat for sitting in found.sittings.all()}
    return page(
        request,
        tournament,
        "organise/table",
        tab="organise/desk",
        round=round,
        card=card,
        chairs=sorted(card.chairs, key=lambda chair: seats[chair.entrant.pk]),
        places=range(1, len(card.chairs) + 1),
        acts=tournament.acts.filter(table=found).select_related("by", "entrant__user", "table__round"),
        **_warnings(tournament, so_far),
    )


@require_safe
@for_organisers
def record(request: HttpRequest, tournament: Tournament, user: User) -> HttpResponse:
    acts = tournament.acts.select_related("by", "entrant__user", "table__round").order_by("-pk")
    return page(request, tournament, "organise/record", page=Paginator(acts, 100).get_page(request.GET.get("page")))


def _race_points(tournament: Tournament, order_type: str) -> dict[int, Fraction]:
    """Empty unless the order corrects a race."""
    if order_type != "correct" or tournament.format != Format.RACE:
        return {}
    return {row.id: row.points for row in scores.load(tournament).ranking}


@require_POST
@for_organisers
def order(request: HttpRequest, tournament: Tournament, user: User) -> HttpResponse:
    form, typed = OrderForm(request.POST), ""
    if form.is_valid():
        before = _race_points(tournament, form.cleaned_data["type"])
        try:
            orders.carry_out(tournament, user, form.order())
        except Refused as refusal:
            messages.error(request, refusal.message)
            typed = "?" + urlencode({"name": form.cleaned_data["name"]}) if form.cleaned_data["name"] else ""
        else:
            if before and before == _race_points(tournament, "correct"):
                messages.warning(request, ONLY_PLACES)
            else:
                messages.success(request, CONFIRMATIONS.get(form.cleaned_data["type"], ""))
    for name, faults in form.errors.items():
        messages.error(request, _("%(field)s: %(fault)s") % {"field": form[name].label, "fault": faults[0]})
    back = request.POST.get("next", "")
    safe = back.startswith("/") and back.isprintable() and url_has_allowed_host_and_scheme(back, None)
    return redirect(back + typed if safe and len(back) < 500 else reverse("tournaments:organise", args=[tournament.pk]))
