"""`{% load ladder %}`"""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html

from engine import Rules
from matches.jobs.pages import follow_series
from matches.ladder.models import Change
from matches.ladder.pages import topics
from matches.ladder.services import voiding
from matches.ladder.services.rating import is_due
from matches.live.topics import follow
from matches.models import Match, Stake
from matches.service import access, ladders

register = template.Library()


@register.inclusion_tag("ladder/changes.html", takes_context=True)
def rating_changes(context: template.Context, match: Match) -> dict[str, Any]:
    """What a match did to each player's all-time rating, or why it is void. Staff get the way to void it."""
    due, changes, excused = is_due(match), [], []
    if due:
        follow(context["request"], topics.RATED, match.pk)
        due = is_due(match)
    if match.ladder and not due:
        rows = Change.objects.filter(result__match=match, season=None).select_related("user")
        changes = sorted(rows, key=lambda change: (-change.gain, change.pk))
        excused = list(match.seats.filter(stake=Stake.NONE).select_related("user"))
    return {
        "match": match,
        "request": context["request"],
        "due": due,
        "changes": changes,
        "excused": excused,
        "may_void": access.may_void_matches(context["user"]) and match.ended_at and not match.voided_at,
    }


@register.inclusion_tag("ladder/recomputing.html", takes_context=True)
def recomputing(context: template.Context, then_reload: bool = False) -> dict[str, Any]:
    """The progress of ratings that are being recomputed after a void, if any are."""
    request = context["request"]
    address = request.get_full_path() if then_reload else reverse("ladder:recomputing")
    return {"request": request, "address": address, "progress": follow_series(request, voiding.SERIES)}


@register.simple_tag(takes_context=True)
def ladder_name(context: template.Context, ladder_id: str) -> str:
    """However many a page names, the club's ladders are read once."""
    known = context["request"].META.setdefault("uno.ladders", dict(ladders.BUILT_IN))
    if ladder_id not in known:
        known |= ladders.every()
    return str(known[ladder_id].label)


@register.filter
def is_club_ladder(ladder_id: str) -> bool:
    return ladder_id.removesuffix(ladders.BOTS_SUFFIX) not in ladders.BUILT_IN


@register.simple_tag
def ladder_for(rules: dict[str, Any]) -> ladders.Ladder | None:
    return ladders.for_rules(Rules(**rules))


@register.simple_tag
def gain(change: Change) -> str:
    if not change.gain:
        return format_html('<strong class="muted">{}</strong>', "±0")
    return format_html('<strong class="{}">{}</strong>', "up" if change.gain > 0 else "down", f"{change.gain:+}")
