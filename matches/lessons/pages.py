"""The list of lessons, a lesson's table, and the route that judges its moves."""

from collections.abc import Collection
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine import Command, Malformed, read_command
from matches.common.errors import Refused
from matches.lessons import coach, set_table
from matches.lessons.course import LESSONS, OPPONENTS
from matches.live.topics import Go, Key, Topic, follow_from_nothing
from matches.models import Match, Seat, Status
from matches.service import refusals, roster
from matches.service.incoming import read_json

MOST_COMMANDS = 10
MOST_CHARACTERS = 2000


def _dealt(keys: Collection[Key]) -> dict[Key, object]:
    """By match."""
    started = Match.objects.filter(id__in=[match for (match,) in keys], head__gt=0).only("id")
    return {(match.id,): Go(match.get_absolute_url()) for match in started}


DEALT = Topic("dealt", _dealt)


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    context = {"lessons": LESSONS.values(), "first": next(iter(LESSONS))}
    return render(request, "lessons/index.html", context | _way_back(request))


@require_safe
@never_cache
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    found, slugs = _find(slug), list(LESSONS)
    number = slugs.index(slug) + 1
    setup = {
        "slug": slug,
        "table": {"players": _players(found), "you": set_table.SEAT, "hints": True, "rules": found.rules.as_json()},
        "url": reverse("lessons:moves", args=[slug]),
        "start": _reply(found, []),
    }
    following = slugs[number] if number < len(slugs) else None
    context = {"lesson": found, "number": number, "count": len(slugs), "following": following, "setup": setup}
    return render(request, "lessons/lesson.html", context | _way_back(request))


@require_safe
@never_cache
def moves(request: HttpRequest, slug: str) -> HttpResponse:
    """`?commands=` has all that the learner has done in this lesson, so the server remembers nothing."""
    try:
        return JsonResponse(_reply(_find(slug), _read_commands(request.GET.get("commands", "[]"))))
    except Refused as refusal:
        return JsonResponse(refusal.as_json(), status=refusal.status)


def _find(slug: str) -> coach.Lesson:
    if slug not in LESSONS:
        raise Http404
    return LESSONS[slug]


def _read_commands(text: str) -> list[Command]:
    sent = read_json(text) if len(text) <= MOST_CHARACTERS else None
    if not isinstance(sent, list) or len(sent) > MOST_COMMANDS:
        message = _("“commands” must be a list of at most %(count)d commands, in %(length)d characters.")
        raise Refused("invalid", message % {"count": MOST_COMMANDS, "length": MOST_CHARACTERS}, 400)
    try:
        return [read_command(each, set_table.SEAT) for each in sent]
    except Malformed as error:
        raise refusals.malformed(error) from None


def _players(found: coach.Lesson) -> list[dict[str, Any]]:
    bots = [Seat(number=number, bot="easy", shown_as=character) for number, character in enumerate(OPPONENTS, 1)]
    players: list[dict[str, Any]] = [{"name": _("You")}]
    players += [{**roster.player(bot), "name": bot.short_name} for bot in bots]
    return players[: len(found.opening["hands"])]


def _reply(found: coach.Lesson, commands: list[Command]) -> dict[str, Any]:
    progress, names = coach.follow(found, commands), [player["name"] for player in _players(found)]
    told = {name: getattr(progress, name) for name in ("taken", "says", "correction", "done")}
    return told | {"frames": [set_table.frame(move, names) for move in progress.moves]}


def _way_back(request: HttpRequest) -> dict[str, str]:
    """`?back=` is the waiting room that the learner came from. If they sit there, its deal takes them back."""
    back = request.GET.get("back", "")
    if not (back.startswith("/m/") and url_has_allowed_host_and_scheme(back, None)):
        return {"back": "", "query": ""}
    if request.user.is_authenticated:
        waiting = Match.objects.filter(seats__user=request.user.pk, status=Status.OPEN, ended_at=None)
        for match in waiting:
            if back.startswith(match.get_absolute_url()):
                follow_from_nothing(request, DEALT, match.id)
    return {"back": back, "query": f"?{urlencode({'back': back})}"}
