"""Rounds with real cards: a table's way to its scorepad, the printed slips, and typing them in."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from matches.accounts import names
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.live.topics import follow
from matches.service import access
from matches.tournaments.models import Kind, Round, Tournament
from matches.tournaments.pages import topics
from matches.tournaments.pages.common import for_organisers, page
from matches.tournaments.pages.slip_form import SlipForm
from matches.tournaments.services import board, real_cards, rounds, scores


def _started(tournament: Tournament, number: int) -> Round:
    return get_object_or_404(
        tournament.drawn_rounds, number=number, started_at__isnull=False, tournament__real_cards=True
    )


def _is_taken_back(request: HttpRequest, tournament: Tournament, number: int) -> bool:
    """If so, a page that was left open is told why it leads elsewhere."""
    taken_back = tournament.acts.filter(kind=Kind.TAKE_BACK, details__round=number)
    if gone := taken_back.exists() and not tournament.drawn_rounds.filter(number=number).exclude(started_at=None):
        messages.error(request, _("That round has been taken back, and takes no results."))
    return gone


@require_http_methods(["GET", "HEAD", "POST"])
def scorepad(request: HttpRequest, id: int, number: int, table: int) -> HttpResponse:
    """Leads to the table's scorepad, once one of its players has said who is there."""
    tournament = get_object_or_404(Tournament, pk=id)
    if _is_taken_back(request, tournament, number):
        return redirect(tournament)
    found = get_object_or_404(board.tables_of(_started(tournament, number)), number=table)
    if found.scorepad:
        return redirect(found.scorepad)
    user = request.user
    seated = any(each.entrant.user_id == user.pk and not each.forfeit for each in found.sittings.all())
    if not (isinstance(user, User) and (seated or access.may_organise(user, tournament))):
        raise PermissionDenied(_("This table has no scorepad yet. Its players and the organisers can open one."))
    if not found.in_play:
        return redirect("tournaments:round", id, number)
    if request.method == "POST":
        here = {
            each.entrant_id for each in found.sittings.all() if str(each.entrant_id) in request.POST.getlist("here")
        }
        try:
            return redirect(real_cards.open_scorepad(found, user, here))
        except Refused as refusal:
            messages.error(request, refusal.message)
            return redirect(request.path)
    [card] = board.cards([found], scores.for_display(tournament))
    return page(request, tournament, "open_scorepad", tab="tables", card=card, stay=True)


@require_safe
@for_organisers
def slips(request: HttpRequest, tournament: Tournament, user: User, number: int) -> HttpResponse:
    round = _started(tournament, number)
    tables = list(board.tables_of(round))
    sittings = round.sittings.select_related("entrant__user", "table")
    return page(
        request,
        tournament,
        "organise/slips",
        tab="organise/results",
        round=round,
        slips=[(table, tournament.by_side(table.sittings.all())) for table in tables],
        by_name=sorted(sittings, key=lambda each: names.fold(each.entrant.name)),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@for_organisers
def results(request: HttpRequest, tournament: Tournament, user: User, number: int) -> HttpResponse:
    """A table's number, its totals, and back for the next slip."""
    follow(request, topics.STANDINGS, tournament.pk)
    if _is_taken_back(request, tournament, number):
        return redirect("tournaments:organise", tournament.pk)
    round = _started(tournament, number)
    rounds.record_results(tournament)
    context: dict[str, Any] = {"round": round, "open": rounds.live_tables(tournament).filter(round=round)}
    if typed := request.GET.get("table", "").strip():
        table = board.tables_of(round).filter(number=typed if typed.isdecimal() and len(typed) < 5 else 0).first()
        if table is None:
            messages.error(request, _("That round has no such table."))
            return redirect(request.path)
        [card] = board.cards([table], scores.for_display(tournament))
        form = SlipForm(request.POST if request.method == "POST" else None, tournament, card)
        if form.is_redrawn:
            messages.error(
                request, _("The round has been drawn again, so nothing was saved. Check who is at this table.")
            )
            return redirect(request.get_full_path())
        if form.is_valid() and _save(request, form, user):
            last = not rounds.live_tables(tournament).exists()
            return redirect(reverse("tournaments:organise", args=[tournament.pk]) if last else request.path)
        context |= {"card": card, "form": form}
    return page(request, tournament, "organise/results", **context)


def _save(request: HttpRequest, form: SlipForm, by: User) -> bool:
    try:
        real_cards.type_in(form.card.table, by, form.places, form.cards)
    except Refused as refusal:
        form.add_error(None, refusal.message)
        return False
    saved = _("%(table)s is in: %(result)s") if form.card.live else _("%(table)s had a result. It is now: %(result)s")
    messages.success(request, saved % {"table": form.card.table, "result": form.summary(form.places, form.cards)})
    return True
