"""`{% load score_chart %}`: a match's chart of totals, for a scorepad's page."""

from typing import Any

from django import template

from matches.replays.pages import chart
from matches.replays.services import sides
from matches.scorepads.sheet import Sheet

register = template.Library()


@register.inclusion_tag("replays/chart.html")
def score_chart(sheet: Sheet, names: list[str]) -> dict[str, Any]:
    """The line of an eliminated side stops."""
    found = sides.of(sheet.rules, sheet.size)
    history = [[sheet.carried[side.number]] for side in found]
    out: set[int] = set()
    for each in sheet.rounds:
        for side in found:
            if side.number not in out:
                history[side.number].append(each["totals"][side.number])
        out.update(*each["eliminated"])
    return {
        "chart": chart.over([each["number"] for each in sheet.rounds], history),
        "sides": [(side, [names[seat] for seat in side.seats]) for side in found],
    }
