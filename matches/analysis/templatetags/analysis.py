"""`{% load analysis %}`: the analysis's parts of other apps' pages."""

from typing import Any, cast

from django import template

from engine.analysis.shapes import Sums
from matches.accounts.models import User
from matches.analysis.pages import luck, parts
from matches.analysis.services import analyses
from matches.ladder.services import profiles
from matches.replays.services.recordings import Recording

register = template.Library()


@register.inclusion_tag("analysis/part.html", takes_context=True)
def was_it_luck(context: template.Context, recording: Recording) -> dict[str, Any]:
    found: dict[str, Any] = parts.state(context["request"], recording, "match") | {"inside": "analysis/luck.html"}
    return found | (luck.panel(recording, found["briefs"]) if found["briefs"] else {})


@register.inclusion_tag("analysis/part.html", takes_context=True)
def review(context: template.Context, recording: Recording) -> dict[str, Any]:
    found: dict[str, Any] = parts.state(context["request"], recording, "viewer") | {"inside": "analysis/review.html"}
    return found | {"review": found["briefs"] and parts.review(recording, found["briefs"])}


@register.inclusion_tag("analysis/profile.html")
def chances_given_away(owner: User) -> dict[str, Any]:
    """Over the matches that the profile's record counts."""
    totals = analyses.totals(profiles.results(owner))
    return totals | parts.points(cast(Sums, totals))
