"""The rated queue's page."""

from typing import Any, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from matches.accounts.models import User
from matches.accounts.pages.decorators import account_required
from matches.common import limits
from matches.common.errors import Refused
from matches.ladder.models import Ticket
from matches.ladder.pages import topics
from matches.ladder.pages.forms import AnswerForm, QueueForm
from matches.ladder.pairing import REACH_PER_SECOND, Waiter
from matches.ladder.services import partners, queue
from matches.live.topics import follow, follow_from, follow_from_nothing
from matches.service import access, ladders
from matches.service.club_rules import default_ladder


def _spender(request: HttpRequest) -> User:
    limits.spend("queue", str(request.user.pk))
    return cast(User, request.user)


def _table(ticket: Ticket) -> str:
    return reverse("tables:table", args=[ticket.match_id])


def _context(ticket: Ticket | None) -> dict[str, Any]:
    context: dict[str, Any] = {"ticket": ticket, "waiting": topics.first_listed()}
    if ticket:
        waited = int((timezone.now() - ticket.joined_at).total_seconds())
        context["held"] = queue.is_asked(ticket.user)
        context["partner_state"] = ticket.partner_id and queue.partner_state_of(ticket)
        context["waited"] = f"{waited // 60}:{waited % 60:02}"
        context["seconds"], context["widening"] = waited, REACH_PER_SECOND
        context["reach"] = int(Waiter(ticket.pk, ticket.rating, waited).reach)
    return context


@never_cache
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    ticket = queue.ticket_of(cast(User, request.user)) if access.may_play_rated(request.user) else None
    if ticket and ticket.match_id:
        return redirect(_table(ticket))
    if ticket:
        follow(request, topics.TICKET, ticket.pk)
    elif access.may_play_rated(request.user):
        follow_from_nothing(request, topics.JOINED, request.user.pk)
    offered, form = ladders.offered(), QueueForm(initial={"preset": default_ladder().id, **request.GET.dict()})
    chosen = next((each for each in offered if each.id == form.initial["preset"]), ladders.PARTY)
    context: dict[str, Any] = _context(ticket) | {
        "form": form,
        "offered": offered,
        "team_size": chosen.rules.team_size,
        "may_join": access.may_play_rated(request.user),
    }
    follow_from(request, topics.WAITING, (), topics.facts_of(context["waiting"]))
    return render(request, "ladder/queue.html", context)


@never_cache
@require_safe
def who_waits(request: HttpRequest) -> HttpResponse:
    return render(request, "ladder/waiting.html", _context(None))


@account_required
@require_POST
def join(request: HttpRequest) -> HttpResponse:
    form = QueueForm(request.POST)
    if form.is_valid():
        try:
            _join(_spender(request), **form.cleaned_data)
        except Refused as refusal:
            if not form.cleaned_data["partner"]:
                raise
            messages.error(request, refusal.message)
            return redirect(reverse("ladder:queue", query={name: form.data[name] for name in ("preset", "partner")}))
    elif form.has_error("preset", "invalid_choice"):
        messages.error(request, _("That ladder is retired, or doesn't exist. Choose another."))
    else:
        messages.error(request, _("Choose the rules, and a table of 2 to 4 players."))
    return redirect("ladder:queue")


def _join(user: User, preset: str, size: int | None, partner: str) -> None:
    """One form serves every ladder, so a field that this one has no use for is ignored."""
    team_size = ladders.named(preset).rules.team_size
    queue.join(user, preset, size if team_size == 1 else None, partners.named(partner) if team_size == 2 else None)


@account_required
@require_POST
def answer(request: HttpRequest) -> HttpResponse:
    form, user = AnswerForm(request.POST), _spender(request)
    try:
        if form.is_valid() and (asker := partners.named(form.cleaned_data["asker"])):
            if form.cleaned_data["accept"]:
                partners.accept(user, asker, form.cleaned_data["ladder"])
            else:
                partners.decline(user, asker)
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect("ladder:queue")


@require_POST
def wait(request: HttpRequest) -> HttpResponse:
    """For a page that polls, and has no socket."""
    ticket = queue.wait(_spender(request)) if access.may_play_rated(request.user) else None
    if ticket is None:
        return HttpResponseClientRefresh()
    if ticket.match_id:
        return HttpResponseClientRedirect(_table(ticket))
    return render(request, "ladder/waiting.html", _context(None))


@account_required
@require_POST
def seat_anyway(request: HttpRequest) -> HttpResponse:
    queue.seat_anyway(_spender(request))
    return redirect("ladder:queue")


@account_required
@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    if ticket := queue.leave(_spender(request)):
        messages.info(request, _("Your match had just started."))
        return redirect(_table(ticket))
    return redirect("ladder:queue")


@account_required
@require_POST
def step_away(request: HttpRequest) -> HttpResponse:
    queue.step_away(_spender(request))
    return HttpResponse(status=204)
