"""`{% load clubhouse %}`: the clubhouse's parts of other apps' pages."""

from django import template
from django.template.loader import render_to_string
from django.urls import reverse

from matches.accounts.models import User
from matches.clubhouse.pages import parts, topics
from matches.clubhouse.services import challenges, news
from matches.live.topics import follow_from_nothing
from matches.models import Match
from matches.service import access
from matches.tables.options.amounts import duration

register = template.Library()
register.filter(duration)


@register.simple_tag(takes_context=True)
def calls(context: template.Context) -> str:
    """Starts empty, and so costs the page no query. Its socket says if there is anything to fetch."""
    request = context.get("request")
    if not (request and hasattr(request, "user") and access.may_meet_members(request.user)):
        return ""
    follow_from_nothing(request, topics.CALLS, request.user.pk)
    empty = {"address": parts.calls_url(request.path), "request": request, "is_first": True}
    return render_to_string("clubhouse/calls.html", empty)


@register.simple_tag(takes_context=True)
def home_part(context: template.Context, name: str) -> str:
    request = context["request"]
    return render_to_string(f"clubhouse/{name}.html", parts.AT_HOME[name](request), request)


@register.simple_tag(takes_context=True)
def asked_to_table(context: template.Context, match_id: str) -> str:
    request = context["request"]
    return render_to_string("clubhouse/asked.html", parts.asked(request, match_id), request)


@register.simple_tag(takes_context=True)
def private_results(context: template.Context) -> list[Match]:
    return list(news.private_results(context["request"].user))


@register.simple_tag(takes_context=True)
def accept_url(context: template.Context, match: Match) -> str:
    """If the reader is challenged to this table, taking their seat is accepting."""
    own = (
        challenges.pending().filter(match=match, user=context["request"].user.pk or 0).first()
        if match.reserved
        else None
    )
    return reverse("clubhouse:accept", args=[own.pk]) if own else ""


@register.filter
def may_challenge(user: access.Visitor, other: User) -> bool:
    return access.may_challenge(user, other)
