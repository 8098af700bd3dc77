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
from matches.ladder.models import Ticket
from matches.ladder.pages import topics
from matches.ladder.pages.forms import QueueForm
from matches.ladder.pairing import REACH_PER_SECOND, Waiter
from matches.ladder.services import queue
from matches.live.topics import follow, follow_from_nothing
from matches.service import access
from matches.service.club_rules import default_ladder


def _spender(request: HttpRequest) -> User:
    limits.spend("queue", str(request.user.pk))
    return cast(User, request.user)


def _table(ticket: Ticket) -> str:
    return reverse("tables:table", args=[ticket.match_id])


def _context(ticket: Ticket | None) -> dict[str, Any]:
    context: dict[str, Any] = {"ticket": ticket, "waiting": queue.listed().select_related("user")[: topics.MOST_SHOWN]}
    if ticket:
        waited = int((timezone.now() - ticket.joined_at).total_seconds())
        context["held"] = queue.is_asked(ticket.user)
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
    follow(request, topics.WAITING)
    if ticket:
        follow(request, topics.TICKET, ticket.pk)
    elif access.may_play_rated(request.user):
        follow_from_nothing(request, topics.JOINED, request.user.pk)
    context = _context(ticket) | {
        "form": QueueForm(initial={"preset": default_ladder().id, **request.GET.dict()}),
        "may_join": access.may_play_rated(request.user),
    }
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
        queue.join(_spender(request), form.cleaned_data["preset"], form.cleaned_data["size"])
    elif form.has_error("preset", "invalid_choice"):
        messages.error(request, _("That ladder is retired, or doesn't exist. Choose another."))
    else:
        messages.error(request, _("Choose the rules, and a table of 2 to 4 players."))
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
