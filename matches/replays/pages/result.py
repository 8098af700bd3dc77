"""A match's page: placings, score sheet, figures, and the proof of its shuffles."""

from datetime import UTC, datetime
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from matches.chat import services as chat
from matches.chat.reactions import REACTIONS
from matches.common.errors import Refused
from matches.replays.pages import chart, download, standings
from matches.replays.services import downloads, recordings, sharing, summary
from matches.replays.services.recordings import MatchRecording, Recording
from matches.service import access
from matches.service.sentences import ENDINGS, ending


@require_safe
def result(request: HttpRequest, **key: str) -> HttpResponse:
    recording = recordings.find(request.user, request.GET.get("share", ""), **key)
    if not recording.over:
        return redirect("tables:table", recording.id)
    facts = summary.of(recording)
    seats = _seats(recording, facts)
    placings = standings.placings(facts, recording.sides, seats, recording.is_race)
    viewer = recording.url("viewer")
    context = {
        "recording": recording,
        "started": recording.started,
        "rules": recording.rules,
        "summary": facts,
        "ending": ENDINGS[ending(facts.reason, False, recording.is_race)],
        "ended_at": datetime.fromtimestamp(facts.ended_at / 1000, UTC),
        "seats": seats,
        "sides": [(side, [seats[seat]["name"] for seat in side.seats]) for side in recording.sides],
        "race": recording.is_race,
        "headline": standings.headline(placings, recording.is_race),
        "placings": placings,
        "rounds": standings.score_sheet(facts, recording.sides),
        "chart": chart.draw(facts, standings.totals(facts, recording.sides)),
        "viewer_url": viewer,
        "viewer_query": viewer + ("&" if "?" in viewer else "?"),
        "transcript_url": download.link(recording, "transcript"),
        "is_long": downloads.is_long(recording),
    }
    if isinstance(recording, MatchRecording):
        context |= _of_this_site(request, recording)
    return render(request, "replays/result.html", context)


def _seats(recording: Recording, facts: summary.Summary) -> list[dict[str, Any]]:
    entropy = recording.started["entropy"]
    return [
        {
            **player,
            "number": number,
            "row": recording.seats[number] if isinstance(recording, MatchRecording) else None,
            "you": number == recording.viewer.seat,
            "team": recording.team_of(number),
            "figures": facts.figures[number],
            "entropy": entropy[number] if number < len(entropy) else "",
        }
        for number, player in enumerate(recording.players)
    ]


def _of_this_site(request: HttpRequest, recording: MatchRecording) -> dict[str, Any]:
    match = recording.match
    context: dict[str, Any] = {"match": match, "export_url": download.link(recording, "export")}
    context |= {"said": _said(recording), "most_said": chat.RECENT}
    if (reach := sharing.reach(recording, request.user)).may_share:
        context["may_share"] = True
        context["share_url"] = reach.key and reverse("replays:match", args=[match.id], query={"share": reach.key})
    if (branch := recording.started["branch"]) and _may_see(request, branch["match"]):
        context["source_url"] = f"{reverse('replays:viewer', args=[branch['match']])}?at={branch['seq']}"
    return context


def _said(recording: MatchRecording) -> list[dict[str, Any]]:
    """Whoever may watch a match may read its chat, as at its table."""
    return [
        {
            "message": message,
            "name": recording.players[message.seat]["name"],
            "reaction": REACTIONS.get(message.reaction),
        }
        for message in chat.recent(recording.match)
    ]


def _may_see(request: HttpRequest, match_id: str) -> bool:
    try:
        access.viewer_of(request.user, match_id)
    except Refused:
        return False
    return True


@require_POST
def share(request: HttpRequest, match_id: str) -> HttpResponse:
    recording = recordings.of_match(request.user, match_id)
    if "stop" in request.POST:
        sharing.stop_sharing(recording)
        messages.success(request, _("The shared link no longer works."))
        return redirect("replays:match", match_id)
    sharing.share(recording)
    if "at" in request.GET:
        return redirect(reverse("replays:viewer", args=[match_id], query=request.GET, fragment="move-link"))
    return redirect(reverse("replays:match", args=[match_id]) + "#share")
