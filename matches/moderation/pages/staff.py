"""The queue of reports, a player's page, matches in play, and the record."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from matches.accounts.models import User
from matches.chat import mutes
from matches.common.errors import Refused
from matches.live.topics import follow
from matches.models import Origin
from matches.moderation.models import Act, Kind
from matches.moderation.pages import topics
from matches.moderation.pages.forms import DecisionForm, ReasonForm, SanctionForm, SearchForm
from matches.moderation.pages.members import player_named
from matches.moderation.services import orders, record, reports, sanctions
from matches.scorepads.pages.topics import DISPUTES
from matches.scorepads.services import agreeing, listing
from matches.service import access

A_PAGE = 30
UNDOING = {"unmute": sanctions.unmute, "reinstate": sanctions.reinstate}

View = Callable[..., HttpResponse]
takes_a_form = require_http_methods(["GET", "HEAD", "POST"])


def for_staff(view: View) -> View:
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        if not access.may_moderate(request.user):
            raise PermissionDenied(_("Only staff can moderate."))
        return view(request, request.user, **arguments)

    return guarded


def _paged(request: HttpRequest, rows: QuerySet[Any]) -> Page[Any]:
    return Paginator(rows, A_PAGE).get_page(request.GET.get("page"))


def _acts_for(staff: User) -> QuerySet[Act]:
    """Less what would tell them of a report that they may not see."""
    return record.acts().filter(access.within_reach(staff, "player__") | Q(report=None))


def _sent(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


@require_safe
@for_staff
def queue(request: HttpRequest, staff: User) -> HttpResponse:
    follow(request, topics.REPORTS)
    follow(request, DISPUTES)
    context = {
        "disputed": listing.with_players(agreeing.disputed())[:A_PAGE],
        "page": _paged(request, reports.waiting_for(staff)),
        "mutes": mutes.in_force().filter(user__is_active=True).select_related("user").order_by("until"),
        "suspended": sanctions.suspended(),
    }
    return render(request, "moderation/queue.html", context | {"part": "queue"})


@takes_a_form
@for_staff
def report(request: HttpRequest, staff: User, pk: int) -> HttpResponse:
    follow(request, topics.REPORTS)
    report = get_object_or_404(reports.seen_by(staff), pk=pk)
    form, is_up = DecisionForm(_sent(request)), reports.message_of(report) is not None
    if not is_up:
        del form.fields["delete"]
    if form.is_valid():
        asked = form.cleaned_data
        acts = {"delete": asked.get("delete"), "mute": form.mute(), "suspend": asked["sanction"] == "suspend"}
        if "dismiss" not in request.POST and not any(acts.values()) and not report.closed_at:
            form.add_error(None, _("Choose what to do, or dismiss the report."))
        else:
            try:
                reports.decide(staff, report, asked["reason"], **({} if "dismiss" in request.POST else acts))
            except Refused as refusal:
                if refusal.code == "decided":
                    messages.error(request, refusal.message)
                    return redirect(report)
                form.add_error(None, refusal.message)
            else:
                messages.success(request, _("The report is decided."))
                return redirect("moderation:queue")
    context = {"report": report, "form": form, "is_up": is_up, "part": "queue", **_standing(staff, report.player)}
    return render(request, "moderation/report.html", context)


def _standing(staff: User, player: User) -> dict[str, Any]:
    return {
        "player": player,
        "mute": mutes.in_force().filter(user=player).first(),
        "acts": _acts_for(staff).filter(player=player)[:A_PAGE],
        "may_sanction": access.may_sanction(staff, player),
    }


@takes_a_form
@for_staff
def player(request: HttpRequest, staff: User, username: str) -> HttpResponse:
    player, undo = player_named(username), UNDOING.get(request.POST.get("undo", ""))
    form = SanctionForm(None if undo else _sent(request))
    undo_form = ReasonForm(request.POST if undo else None, auto_id="undo_%s")
    if (sent := undo_form if undo else form).is_valid():
        reason = sent.cleaned_data["reason"]
        try:
            if undo:
                undo(staff, player, reason)
            elif length := form.mute():
                sanctions.mute(staff, player, length, reason)
            else:
                sanctions.suspend(staff, player, reason)
        except Refused as refusal:
            messages.error(request, refusal.message)
        else:
            messages.success(request, _("It is done, and on the record."))
            return redirect("moderation:player", player.username)
    context = {"form": form, "undo_form": undo_form, **_standing(staff, player)}
    return render(request, "moderation/player.html", context)


@require_safe
@for_staff
def whole_record(request: HttpRequest, staff: User) -> HttpResponse:
    return render(request, "moderation/record.html", {"page": _paged(request, _acts_for(staff)), "part": "record"})


@require_safe
@for_staff
def matches(request: HttpRequest, staff: User) -> HttpResponse:
    form = SearchForm(request.GET)
    search = form.cleaned_data["q"] if form.is_valid() else ""
    context = {"page": _paged(request, orders.in_play(search)), "search": search, "part": "matches"}
    return render(request, "moderation/matches.html", context)


@takes_a_form
@for_staff
def match(request: HttpRequest, staff: User, match_id: str) -> HttpResponse:
    match, form, order = orders.find(match_id), ReasonForm(_sent(request)), request.POST.get("order", "")
    if order in orders.ORDERS and form.is_valid():
        try:
            orders.give(staff, match, order, form.cleaned_data["reason"])
        except Refused as refusal:
            messages.error(request, refusal.message)
        else:
            messages.success(request, Kind(order).label)
            return redirect("moderation:match", match.id)
    context = {
        "match": match,
        "form": form,
        "may_stop": access.may_stop_match(staff, match),
        "in_tournament": match.origin == Origin.TOURNAMENT,
        "may_watch": access.may_watch(staff, access.Viewer(match, None)),
        "is_held": orders.is_held(match),
        "acts": record.acts().filter(match=match),
        "part": "matches",
    }
    return render(request, "moderation/match.html", context)
