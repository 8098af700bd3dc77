"""The result page's answer to "Was it luck?", and its table."""

from collections.abc import Sequence
from typing import Any, Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from matches.analysis import verdict
from matches.analysis.brief import Brief
from matches.analysis.pages import parts
from matches.replays.services import summary
from matches.replays.services.recordings import Recording

ANSWERS: Final = {
    "points": gettext_lazy("It came down to the points, not the rounds won."),
    "even": gettext_lazy("About an even share of the rounds."),
    "good_luck": gettext_lazy("Mostly good luck."),
    "bad_luck": gettext_lazy("Mostly bad luck."),
    "both": gettext_lazy("Partly luck, partly play."),
    "play": gettext_lazy("More play than luck."),
}
# In rounds. Deals that are worth less than this are called average.
NOTABLE_DEALS: Final = 0.05
_SCORED_ENDINGS: Final = ("target", "rounds", "elimination", "bell")


def panel(recording: Recording, briefs: Sequence[Brief]) -> dict[str, Any]:
    """It speaks of the reader's side or, to others, of the winner's."""
    facts, you = summary.of(recording), recording.viewer.seat
    # A race's places rest on other tables, and a leaver's on leaving.
    is_scored = facts.reason in _SCORED_ENDINGS and not recording.is_race and not facts.left
    places = facts.places or [0] * len(briefs)
    winner = min(range(len(briefs)), key=lambda each: (places[each], -briefs[each]["luck"]["won"]))
    seat = winner if you is None else you
    rows = [
        {
            "name": recording.players[number]["name"],
            "team": recording.team_of(number),
            "deals": _signed(each["luck"]["deals"]),
            "choices": f"{each['luck']['choices']:.2f}",
            "url": _costliest_url(recording, each, number),
            **parts.points(each["sums"]),
        }
        for number, each in enumerate(briefs)
    ]
    return {
        "rows": rows if any(each["luck"]["rounds"] for each in briefs) else [],
        "answer": _answer(recording, briefs, seat, places if is_scored else None),
        "review_url": rows[seat]["url"],
        "has_marks": bool(briefs[seat]["marked"]),
        "is_yours": you is not None,
        "has_chosen": bool(briefs[seat]["sums"]["decisions"]),
        "again_url": you is not None and parts.again_url(recording, briefs[you], you),
        "thinned": any(each["thinned"] for each in briefs),
    }


def _signed(rounds: float) -> str:
    return f"{rounds:+.2f}".replace("-", "−") if round(rounds, 2) else "0.00"


def _costliest_url(recording: Recording, of_seat: Brief, seat: int) -> str:
    return parts.review_url(recording, seat, of_seat["marked"][0]["seq"] if of_seat["marked"] else None)


def _answer(recording: Recording, briefs: Sequence[Brief], seat: int, places: list[int] | None) -> tuple[str, str]:
    """A few words, and the figures behind them."""
    own, sides = briefs[seat]["luck"], [side.seats for side in recording.sides]
    if not own["rounds"]:
        return "", _("No round was played to its end, so there is no luck to measure.")
    found = verdict.of(seat, [each["luck"] for each in briefs], sides, places)
    is_yours, team = seat == recording.viewer.seat, recording.team_of(seat)
    figures = {
        "name": (_("Your team") if team else _("You")) if is_yours else team or recording.players[seat]["name"],
        "won": own["won"],
        "rounds": own["rounds"],
        "fair": f"{round(own['fair'], 2):g}",
        "deals": f"{abs(found.deals):.2f}",
        "gave": f"{found.gave:.2f}",
        "others": f"{found.others_gave:.2f}",
    }
    figures["result"] = (
        ngettext(
            "%(name)s won %(won)s of %(rounds)s round, where an even share is %(fair)s.",
            "%(name)s won %(won)s of %(rounds)s rounds, where an even share is %(fair)s.",
            own["rounds"],
        )
        % figures
    )
    figures["dealt"] = _of_deals(found.deals) % figures
    if is_yours:
        text = _("%(result)s %(dealt)s Your choices gave away %(gave)s rounds, and the average opponent's %(others)s.")
    else:
        text = _("%(result)s %(dealt)s Their choices gave away %(gave)s rounds, and the average opponent's %(others)s.")
    return str(ANSWERS[found.answer]), text % figures


def _of_deals(rounds: float) -> str:
    if abs(rounds) < NOTABLE_DEALS:
        return _("The deals were average.")
    return _("Good deals added %(deals)s rounds.") if rounds > 0 else _("Poor deals cost %(deals)s rounds.")
