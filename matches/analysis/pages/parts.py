"""What the result page and the viewer show of an analysis, or of the wait for it."""

from collections.abc import Sequence
from typing import Any, Final

from django.http import HttpRequest
from django.urls import reverse

from engine.analysis.shapes import Sums, accuracy, given_away
from matches.analysis import wording
from matches.analysis.brief import Brief, percent
from matches.analysis.pages.topics import ANALYSIS
from matches.analysis.services import analyses, exercises, working
from matches.live.topics import follow_from
from matches.models import Origin
from matches.replays.services.recordings import Recording

FEWEST_FOR_ACCURACY: Final = 5


def url(recording: Recording, name: str, **query: int) -> str:
    share = {"share": recording.share} if recording.share else {}
    return reverse(f"analysis:{recording.prefix}{name}", args=[recording.id], query={**share, **query})


def state(request: HttpRequest, recording: Recording, page: str) -> dict[str, Any]:
    """`briefs` once they are there. Until then the part is live, and comes again from `page`."""
    subject = analyses.subject_of(recording)
    standing = analyses.standing([subject])[subject]
    briefs = analyses.briefs(subject) if standing == analyses.READY else []
    if not briefs:
        follow_from(request, ANALYSIS, tuple(subject), standing)
    return {
        "request": request,
        "briefs": briefs,
        "is_live": not briefs or "X-Live-Part" in request.headers,
        # The part is fetched again after this long, in case its socket has failed.
        "seconds": 86_400 if briefs else 60,
        "page_url": recording.url(page),
        "progress": standing if isinstance(standing, working.Progress) else None,
        "failure": working.failed().message,
        "ask_url": url(recording, "api", seat=0),
        # A tournament's tables end together, and would fill the queue.
        "asks_at_once": recording.viewer.seat is not None and recording.viewer.match.origin != Origin.TOURNAMENT,
    }


def points(sums: Sums) -> dict[str, float | None]:
    """Given away for each decision, in points of winning chance, and accuracy, in percent."""
    enough = sums["decisions"] >= FEWEST_FOR_ACCURACY
    figures = (*given_away(sums), *(accuracy(sums) if enough else (None, None)))
    return {
        name: None if figure is None else 100 * figure
        for name, figure in zip(("mean", "error", "accuracy", "accuracy_error"), figures, strict=True)
    }


def review_url(recording: Recording, seat: int, seq: int | None = None) -> str:
    """The viewer's review of a seat, at the position before the move `seq`."""
    at = f"&at={seq - 1}" if seq else ""
    return recording.url("viewer") + ("&" if recording.share else "?") + f"seat={seat}&list=review{at}"


def again_url(recording: Recording, of_seat: Brief, seat: int) -> str:
    return url(recording, "again", seat=seat) if exercises.mistakes(of_seat) else ""


def review(recording: Recording, briefs: Sequence[Brief]) -> dict[str, Any]:
    """For `replays/review.js`."""
    names = [player["name"] for player in recording.players]
    marked = [
        {
            "seat": seat,
            **{name: each[name] for name in ("seq", "round", "mark", "played", "best", "loss")},
            "label": str(wording.MARKS[each["mark"] or ""]),
            "from": percent(each["chance_best"]),
            "to": percent(each["chance_played"]),
            "hasReason": bool(each["reason"]),
            "onTurn": each["on_turn"],
            "text": wording.explanation(
                each["reason"], each["chance_best"], each["chance_played"], names, yours=seat == recording.viewer.seat
            ),
        }
        for seat, of_seat in enumerate(briefs)
        for each in of_seat["marked"]
    ]
    return {
        "chances": [each["chances"] for each in briefs],
        "step": briefs[0]["step"],
        "marked": sorted(marked, key=lambda each: each["seq"]),
        "againUrls": [again_url(recording, each, seat) for seat, each in enumerate(briefs)],
    }
