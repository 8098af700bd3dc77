"""`{% load tournaments %}`."""

import json
import re
import zlib
from fractions import Fraction
from typing import Any

from django import template
from django.db.models import OuterRef, Subquery
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from matches.accounts.models import User
from matches.common import links
from matches.models import Match, Origin
from matches.tournaments.formats.points import show
from matches.tournaments.models import Entrant, Stage, Table

register = template.Library()

CSRF_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


@register.inclusion_tag("tournaments/parts/profile.html")
def tournament_results(user: User, limit: int = 20) -> dict[str, Any]:
    """A profile's section on finished tournaments, newest first, in one query. Empty if there are none."""
    placed = Entrant.objects.filter(user=user, place__isnull=False).select_related("tournament")
    field = Entrant.objects.filter(tournament=OuterRef("tournament"), place__isnull=False).order_by("-place")
    return {
        "results": placed.annotate(of=Subquery(field.values("place")[:1])).order_by("-tournament__starts_at")[:limit]
    }


@register.inclusion_tag("tournaments/parts/strip.html")
def table_strip(match: Match) -> dict[str, Any]:
    """For the table page: the round's time left and its latest announcement. Empty outside a tournament."""
    table = Table.objects.filter(match=match).first() if match.origin == Origin.TOURNAMENT else None
    return {"table": table, "announcement": table and table.round.tournament.announcement, "first": True}


@register.simple_tag(takes_context=True)
def call_to_next_table(context: template.Context, match: Match | None) -> str:
    """For a match's result and replay, where players pass the time between rounds."""
    if not match or match.origin != Origin.TOURNAMENT:
        return ""
    playing = Entrant.objects.filter(user=context["request"].user.pk, tournament__stage=Stage.RUNNING)
    entrant = playing.filter(tournament__drawn_rounds__tables__match=match).first()
    poll = entrant and reverse("tournaments:me", args=[entrant.tournament_id])
    return format_html('<div hidden hx-get="{}" hx-trigger="every 3s" hx-swap="none"></div>', poll) if poll else ""


@register.simple_block_tag
def live(content: str, id: str, url: str, seconds: int = 3) -> SafeString:
    """Keeps its content up to date from the element of the same id at `url`. See `pages.common.page`."""
    version = zlib.crc32(CSRF_TOKEN.sub("", content).encode())
    return format_html(
        '<div id="{0}" class="stack" data-version="{1}" hx-get="{2}" hx-headers="{3}" hx-trigger="every {4}s" '
        'hx-select="#{0}" hx-swap="outerHTML" hx-sync="this:drop" hx-disinherit="*">{5}</div>',
        *(id, version, url, json.dumps({"X-Live-Version": str(version)}), seconds, content),
    )


@register.simple_tag(takes_context=True)
def shared_link(context: template.Context, path: str) -> str:
    return links.link(context["request"], path)


@register.filter
def points(value: Fraction | float | None) -> str:
    return "–" if value is None else show(value)
