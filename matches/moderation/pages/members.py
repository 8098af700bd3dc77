"""Reporting a message or a player, and blocking."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from matches.accounts.models import User
from matches.accounts.services.lockout import address
from matches.chat.models import Message
from matches.common import limits
from matches.common.errors import Refused
from matches.models import Match
from matches.moderation.pages.forms import ReportForm
from matches.moderation.services import blocking, reports
from matches.service import access


def _user(request: HttpRequest) -> User:
    return cast(User, request.user)


def player_named(username: str) -> User:
    if player := User.objects.named(username).filter(deleted_at=None).first():
        return player
    raise Refused("not_found", _("There is no such player."), 404)


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def report_at_table(request: HttpRequest, match_id: str) -> HttpResponse:
    """The table's other players or, with `?message=` or `?player=`, the form for one."""
    query = request.GET
    match = access.viewer_of(request.user, match_id, query.get("share", ""), query.get("invite", "")).match
    if number := query.get("message"):
        is_id = number.isascii() and number.isdigit() and len(number) < 18
        if not (message := is_id and Message.objects.filter(match=match, pk=number).first()):
            raise Refused("not_found", _("That message has been deleted."), 404)
        return _report(request, message, match)
    seats = match.seats.filter(user__isnull=False, user__deleted_at=None).exclude(user=_user(request))
    players = [cast(User, seat.user) for seat in seats.select_related("user")]
    if chosen := next((player for player in players if player.username == query.get("player")), None):
        return _report(request, chosen, match)
    context = {"match": match, "players": players, "blocked": set(blocking.blocked_by(_user(request)))}
    return render(request, "moderation/table.html", context | {"back": _with_keys(request, "tables:table", match)})


def _with_keys(request: HttpRequest, route: str, match: Match) -> str:
    return reverse(
        route, args=[match.id], query={key: request.GET[key] for key in ("share", "invite") if key in request.GET}
    )


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def report_player(request: HttpRequest, username: str) -> HttpResponse:
    return _report(request, player_named(username))


def _report(request: HttpRequest, about: User | Message, match: Match | None = None) -> HttpResponse:
    user, player = _user(request), about.user if isinstance(about, Message) else about
    form, status = ReportForm(request.POST if request.method == "POST" else None), 200
    if not access.may_see_club(user):
        del form.fields["block"]
    if form.is_valid():
        try:
            if user.is_guest:  # Anyone can become a new guest.
                limits.spend("guests_report", address(request))
            reports.make(user, about, form.cleaned_data["note"], match)
        except Refused as refusal:
            form.add_error(None, refusal.message)
            status = refusal.status
        else:
            messages.success(request, _("Thank you. Staff have your report."))
            if form.cleaned_data.get("block"):
                _block(request, player)
            if match:
                return redirect(_with_keys(request, "moderation:report_at_table", match))
            return redirect("ladder:profile", player.username) if player.has_profile else redirect("/")
    context: dict[str, Any] = {"form": form, "player": player}
    if isinstance(about, Message):
        context["words"] = reports.words_of(about)
    return render(request, "moderation/new_report.html", context, status=status)


def _block(request: HttpRequest, player: User) -> None:
    blocking.block(_user(request), player)
    messages.success(request, _("%(name)s is blocked.") % {"name": player.name})


@login_required
@require_POST
def block(request: HttpRequest, username: str) -> HttpResponse:
    _block(request, player_named(username))
    return redirect("moderation:blocked")


@login_required
@require_POST
def unblock(request: HttpRequest, username: str) -> HttpResponse:
    blocking.unblock(_user(request), player := player_named(username))
    messages.success(request, _("%(name)s is no longer blocked.") % {"name": player.name})
    return redirect("moderation:blocked")


@login_required
@never_cache
@require_safe
def blocked(request: HttpRequest) -> HttpResponse:
    return render(request, "moderation/blocked.html", {"players": blocking.blocked_by(_user(request))})
