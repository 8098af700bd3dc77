"""Try it again, and the daily puzzle: a table at a judged position, and the routes that judge a move there."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine import Malformed, read_command
from engine.analysis.shapes import Puzzle
from matches.analysis import wording
from matches.analysis.brief import Marked
from matches.analysis.pages import parts
from matches.analysis.pages.topics import PUZZLE
from matches.analysis.services import analyses, exercises, puzzles, working
from matches.analysis.services.exercises import Exercise
from matches.built_in_bots import free_character
from matches.common import limits
from matches.common.errors import Refused
from matches.live import topics
from matches.models import Seat
from matches.replays.services import rates, recordings
from matches.replays.services.recordings import Recording
from matches.service import refusals, roster
from matches.service.incoming import read_json


class Asked(NamedTuple):
    recording: Recording
    seat: int
    # None if the match has yet to be analysed.
    mistakes: list[Marked] | None


def _asked(request: HttpRequest, key: dict[str, str]) -> Asked:
    recording = recordings.find(request.user, request.GET.get("share", ""), **key)
    briefs = analyses.briefs(analyses.subject_of(recording))
    seat = recording.viewer.looking_as(request.GET.get("seat"))
    seat = seat if isinstance(seat, int) else recording.viewer.seat or 0
    return Asked(recording, seat, exercises.mistakes(briefs[seat]) if briefs else None)


def _place(request: HttpRequest, mistakes: Sequence[Marked]) -> int | None:
    return next((place for place, each in enumerate(mistakes) if str(each["seq"]) == request.GET.get("seq")), None)


@require_safe
@never_cache
def again(request: HttpRequest, **key: str) -> HttpResponse:
    recording, seat, mistakes = _asked(request, key)
    if not mistakes:
        return redirect(parts.review_url(recording, seat))
    if request.user.is_authenticated:
        topics.follow(request, topics.LOG_IN)
    place = _place(request, mistakes) or 0
    mistake, following = mistakes[place], mistakes[place + 1 : place + 2]
    exercise = exercises.of_mistake(recording, seat, mistake)
    context = {
        "title": _("Try it again"),
        "subtitle": _("%(number)s of %(count)s · %(mark)s in round %(round)s")
        % {
            "number": place + 1,
            "count": len(mistakes),
            "mark": wording.MARKS[mistake["mark"] or ""],
            "round": mistake["round"],
        },
        "task": _("The move made here gave chances away. Find a better one."),
        "back_url": parts.review_url(recording, seat, mistake["seq"]),
        "next_url": following and parts.url(recording, "again", seat=seat, seq=following[0]["seq"]),
    }
    move_url = parts.url(recording, "again_move", seat=seat, seq=mistake["seq"])
    return _table(request, exercise, recording.players, move_url, context)


@require_safe
@never_cache
def again_move(request: HttpRequest, **key: str) -> HttpResponse:
    def find() -> Exercise | None:
        recording, seat, mistakes = _asked(request, key)
        place = _place(request, mistakes or [])
        return exercises.of_mistake(recording, seat, mistakes[place]) if mistakes and place is not None else None

    return _judged(request, find)


@require_safe
@never_cache
def puzzle(request: HttpRequest) -> HttpResponse:
    day = puzzles.today()
    if not (found := puzzles.of(day)):
        # The worker makes it ahead, except in a site's first minutes.
        puzzles.ask(day)
        topics.follow(request, PUZZLE, day.isoformat())
        progress = working.progress([key := puzzles.job_key(day)]).get(key)
        if not (found := puzzles.of(day)):
            return render(request, "analysis/no_puzzle.html", {"progress": progress, "failure": working.failed()})
    players = _puzzle_players(found)
    context = {
        "title": _("Daily puzzle"),
        "day": day,
        "task": _("One move here is clearly the best. Which?"),
        "back_url": reverse("tables:home"),
    }
    move_url = reverse("analysis:puzzle_move", query={"day": day.isoformat()})
    return _table(request, exercises.of_puzzle(found, [each["name"] for each in players]), players, move_url, context)


@require_safe
@never_cache
def puzzle_move(request: HttpRequest) -> HttpResponse:
    def find() -> Exercise | None:
        try:
            found = puzzles.of(date.fromisoformat(request.GET.get("day", "")))
        except ValueError:
            return None
        return found and exercises.of_puzzle(found, [each["name"] for each in _puzzle_players(found)])

    return _judged(request, find)


def _puzzle_players(found: Puzzle) -> list[dict[str, Any]]:
    players: list[dict[str, Any]] = []
    taken: list[str] = []
    for number in range(found["seats"]):
        if number == found["seat"]:
            players.append({"name": _("You")})
            continue
        taken.append(free_character("strong", taken))
        bot = Seat(number=number, bot="strong", shown_as=taken[-1])
        players.append({**roster.player(bot), "name": bot.short_name})
    return players


def _table(
    request: HttpRequest, exercise: Exercise, players: Sequence[object], move_url: str, context: dict[str, Any]
) -> HttpResponse:
    table = {"players": players, "you": exercise.seat, "hints": True, "rules": exercise.begun.state.rules.as_json()}
    setup = {"table": table, "url": move_url, **exercise.opening()}
    # The set table has rules of its own, with no time in them.
    shown = {"setup": setup, "story": exercise.story(), "rules": exercise.steps[-1].state.rules}
    return render(request, "analysis/trying.html", context | shown)


def _judged(request: HttpRequest, find: Callable[[], Exercise | None]) -> JsonResponse:
    try:
        rates.spend("review", request)
        if not (exercise := find()):
            raise Refused("not_found", _("This position is no longer here. Load the page again."), 404)
        sent = request.GET.get("move", "")
        try:
            command = read_command(read_json(sent) if len(sent) <= limits.COMMAND_BYTES else None, exercise.seat)
        except Malformed as error:
            raise refusals.malformed(error) from None
        return JsonResponse(exercise.judge(command))
    except Refused as refusal:
        return JsonResponse(refusal.as_json(), status=refusal.status, headers=refusal.headers)
