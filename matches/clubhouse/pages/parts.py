"""The parts that keep themselves up to date: what each shows, and the address from which it is fetched again."""

from collections.abc import Callable
from typing import Any, cast

from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.accounts.models import User
from matches.accounts.pages.decorators import account_required
from matches.clubhouse.models import Challenge
from matches.clubhouse.pages import topics
from matches.clubhouse.services import calls, challenges, news, presence, turns
from matches.ladder.services import partners
from matches.live.topics import follow
from matches.models import LIVE, Seat
from matches.scorepads.models import Call
from matches.service import access
from matches.tables.services import listing

Context = dict[str, Any]
# Of those online. More would push the rest of the page off a phone.
UNFOLDED = 8


def own_tables(request: HttpRequest) -> Context:
    user = cast(User, request.user)
    follow(request, topics.TURNS, user.pk)
    awaited = turns.on_turn([user.pk]).get(user.pk, [])
    own = listing.unended().filter(seats__user=user, status__in=LIVE)
    matches = list(own.prefetch_related(Prefetch("seats", Seat.objects.select_related("user"))))
    return {
        "on_turn": sorted((match for match in matches if match.pk in awaited), key=lambda match: match.due_at or 0),
        "others": [match for match in matches if match.pk not in awaited],
    }


def _sent_to(user: User) -> list[Challenge]:
    return list(challenges.pending().filter(user=user).select_related("match", "challenger"))


def own_challenges(request: HttpRequest) -> Context:
    user = cast(User, request.user)
    follow(request, topics.CHALLENGES, user.pk)
    sent = challenges.unseated().filter(challenger=user).select_related("match", "user").order_by("match", "pk")
    return {"received": _sent_to(user), "sent": list(sent)}


def online(request: HttpRequest) -> Context:
    user = cast(User, request.user)
    follow(request, topics.ONLINE)
    waiting, count = list(presence.queueing_for(user)[: presence.MOST_SHOWN]), presence.online().count()
    listed = {ticket.user for ticket in waiting}
    members = [member for member in presence.online_for(user)[: presence.MOST_SHOWN] if member not in listed]
    return {
        "members": members[:UNFOLDED],
        "more": members[UNFOLDED:],
        "crowd": presence.roughly(count) if count > presence.MOST_SHOWN + 1 else 0,
        "waiting": waiting,
        "hidden": user.appears_offline,
    }


def club_news(request: HttpRequest) -> Context:
    follow(request, topics.NEWS)
    return {
        "event": news.next_event(),
        "top": news.top(),
        "series_top": news.series_top(),
        "results": list(news.public_results()),
    }


# By the name of each one's template.
AT_HOME: dict[str, Callable[[HttpRequest], Context]] = {
    "tables": own_tables,
    "challenges": own_challenges,
    "online": online,
    "news": club_news,
}


@require_safe
@never_cache
@account_required
def at_home(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, f"clubhouse/{name}.html", AT_HOME[name](request))


@require_safe
@never_cache
def shared_news(request: HttpRequest) -> HttpResponse:
    return render(request, "clubhouse/news.html", club_news(request))


def calls_url(at: str) -> str:
    return reverse("clubhouse:calls", query={"at": at})


@require_safe
@never_cache
def own_calls(request: HttpRequest) -> HttpResponse:
    """Leaves out what the page at `?at=` shows already."""
    at, user = request.GET.get("at", ""), request.user
    context: Context = {"address": calls_url(at)}
    if isinstance(user, User) and (called := calls.by_user([user.pk]).get(user.pk)):
        context["tables"] = [match for match in called.tables if reverse("tables:table", args=[match]) != at]
        if called.challenges and at != reverse("tables:home"):
            context["received"] = _sent_to(user)
        if called.ticket and at != reverse("ladder:queue"):
            context["ticket"] = called.ticket
        if called.partners:
            context["asking"] = partners.sent_to(user)[:2]
        context["retired"] = called.retired
        context["scorepads"] = [
            (pad, Call(call)) for pad, call in called.scorepads if reverse("scorepads:pad", args=[pad]) != at
        ]
    return render(request, "clubhouse/calls.html", context)


def asked(request: HttpRequest, match_id: str) -> Context:
    follow(request, topics.ASKED, match_id)
    return {"match_id": match_id, "asked": challenges.unseated().filter(match=match_id).select_related("user")}


@require_safe
@never_cache
def asked_to_table(request: HttpRequest, match_id: str) -> HttpResponse:
    if access.viewer_of(request.user, match_id).seat is None:
        raise Http404
    return render(request, "clubhouse/asked.html", asked(request, match_id))
