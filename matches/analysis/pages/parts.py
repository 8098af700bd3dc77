"""What the result page and the viewer show of an analysis, or of the wait for it."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.analysis.shapes import Sums, given_away
from matches.analysis import verdict, wording
from matches.analysis.brief import Brief, percent
from matches.analysis.pages.topics import ANALYSIS
from matches.analysis.services import analyses, exercises, working
from matches.live.topics import follow_from
from matches.models import Origin
from matches.replays.services.recordings import Recording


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
    """Given away for each decision, in points of winning chance."""
    mean, error = given_away(sums)
    return {"mean": 100 * mean if sums["decisions"] else None, "error": None if error is None else 100 * error}


def _signed(rounds: float) -> str:
    return f"{rounds:+.2f}".replace("-", "−") if round(rounds, 2) else "0.00"


def luck(recording: Recording, briefs: Sequence[Brief]) -> dict[str, Any]:
    viewer = recording.url("viewer") + ("&" if recording.share else "?")
    rows = [
        {
            "name": recording.label(seat),
            "deals": _signed(each["luck"]["deals"]),
            "choices": f"{each['luck']['choices']:.2f}",
            "url": f"{viewer}seat={seat}&list=review",
            **points(each["sums"]),
        }
        for seat, each in enumerate(briefs)
    ]
    you = recording.viewer.seat
    seat = max(range(len(briefs)), key=lambda each: briefs[each]["luck"]["won"]) if you is None else you
    return {
        "rows": rows,
        "answer": _answer(recording, briefs, seat),
        "review_url": rows[seat]["url"],
        "again_url": you is not None and _again_url(recording, briefs[you], you),
        "thinned": any(each["thinned"] for each in briefs),
    }


def _answer(recording: Recording, briefs: Sequence[Brief], seat: int) -> tuple[str, str]:
    """A word or two, and the figures behind them."""
    own, sides = briefs[seat]["luck"], [side.seats for side in recording.sides]
    if not own["rounds"]:
        return "", _("No round was played to its end, so there is no luck to measure.")
    found = verdict.of(seat, [each["luck"] for each in briefs], sides)
    answers = {
        "even": _("It came out about even."),
        "luck": _("Mostly luck."),
        "both": _("Partly luck, partly play."),
        "play": _("More play than luck."),
    }
    figures = {
        "name": recording.team_of(seat) or recording.players[seat]["name"],
        "won": own["won"],
        "rounds": own["rounds"],
        "fair": f"{own['fair']:.1f}",
        "deals": _signed(own["deals"]),
        "gave": f"{found.gave:.2f}",
        "others": f"{found.others_gave:.2f}",
    }
    if seat == recording.viewer.seat and not recording.team_of(seat):
        text = _(
            "You won %(won)s of %(rounds)s, where an even share of the rounds is %(fair)s. Your deals were worth "
            "%(deals)s rounds, and your choices gave away %(gave)s, against %(others)s for the average opponent."
        )
    else:
        text = _(
            "%(name)s won %(won)s of %(rounds)s, where an even share of the rounds is %(fair)s. Their deals were worth "
            "%(deals)s rounds, and their choices gave away %(gave)s, against %(others)s for the average opponent."
        )
    return answers[found.answer], text % figures


def _again_url(recording: Recording, of_seat: Brief, seat: int) -> str:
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
        "againUrls": [_again_url(recording, each, seat) for seat, each in enumerate(briefs)],
    }
