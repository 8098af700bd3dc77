"""`{% load tournaments %}`."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any
from zoneinfo import ZoneInfo

from django import template
from django.db.models import OuterRef, Subquery
from django.utils.formats import date_format
from django.utils.html import format_html

from matches.accounts.models import User
from matches.common import links
from matches.live.topics import follow, follow_from
from matches.models import Match, Origin
from matches.people.services import entries as people
from matches.scorepads.models import Scorepad
from matches.tournaments.formats.points import show
from matches.tournaments.models import Act, Entrant, Stage, Table, Tournament
from matches.tournaments.pages import topics
from matches.tournaments.services import naming, record, whereabouts

register = template.Library()

DOUBLES_SHOWN = 5


@register.inclusion_tag("tournaments/parts/profile.html")
def tournament_results(user: User, limit: int = 20) -> dict[str, Any]:
    """A profile's section on finished tournaments, newest first, in one query. Empty if there are none."""
    stand_ins = people.stand_ins().filter(merged_into__user=user).order_by().values("user")
    own = Entrant.objects.filter(user__in=stand_ins.union(User.objects.filter(pk=user.pk).values("pk")))
    placed = own.filter(place__isnull=False, tournament__hidden=False).select_related("tournament")
    field = Entrant.objects.filter(tournament=OuterRef("tournament"), place__isnull=False).order_by("-place")
    return {
        "results": placed.annotate(of=Subquery(field.values("place")[:1])).order_by("-tournament__starts_at")[:limit]
    }


@register.inclusion_tag("tournaments/parts/strip.html", takes_context=True)
def table_strip(context: template.Context, match: Match) -> dict[str, Any]:
    """For the table page: the round's time left and its latest announcement."""
    request, key = context["request"], (match.pk,)
    strip = topics.strips([key]).get(key)
    follow_from(request, topics.STRIP, key, strip)
    return {"strip": strip, "match": match, "match_id": match.pk, "first": True, "request": request}


@register.simple_tag(takes_context=True)
def seat_at_scorepad(context: template.Context, pad: Scorepad) -> dict[str, Any] | None:
    """For an entrant on a table's scorepad: the round's time, and then their next seat."""
    request = context["request"]
    table = Table.objects.select_related("round__tournament").filter(scorepad=pad).first()
    if not (table and request.user.pk):
        return None
    tournament, user = table.round.tournament, request.user.pk
    follow(request, topics.WHEREABOUTS, tournament.pk, user, False)
    told = whereabouts.of(tournament, [user]).get(user)
    this_table = told and told.table == (table.round.number, table.round.final, table.number)
    return {"told": told, "this_table": this_table, "announcement": tournament.announcement}


@register.inclusion_tag("tournaments/organise/doubles.html", takes_context=True)
def entered_twice(context: template.Context, tournament: Tournament) -> dict[str, Any]:
    return {"doubles": naming.doubles(tournament)[:DOUBLES_SHOWN], "request": context["request"]}


@register.simple_tag(takes_context=True)
def call_to_next_table(context: template.Context, match: Match | None) -> str:
    """For a match's result and replay, where players pass the time between rounds."""
    if not match or match.origin != Origin.TOURNAMENT:
        return ""
    # By its address, since the match of a round that was taken back has no table.
    playing = Entrant.objects.filter(user=context["request"].user.pk).exclude(tournament__stage=Stage.FINISHED)
    for entrant in playing.select_related("tournament"):
        if entrant.tournament.get_absolute_url() == match.home_url:
            follow(context["request"], topics.WHEREABOUTS, entrant.tournament_id, entrant.user_id, True)
    return ""


@register.simple_tag(takes_context=True)
def shared_link(context: template.Context, path: str) -> str:
    return links.link(context["request"], path)


@register.simple_tag
def start_date(tournament: Tournament) -> str:
    """Where it is played, as on its own page."""
    start = tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone))
    return format_html('<time datetime="{}">{}</time>', start.date().isoformat(), date_format(start))


@register.inclusion_tag("tournaments/organise/acts.html")
def record_of(acts: Iterable[Act]) -> dict[str, Any]:
    return {"lines": record.lines(list(acts))}


@register.filter
def points(value: Fraction | float | None) -> str:
    return "–" if value is None else show(value)
