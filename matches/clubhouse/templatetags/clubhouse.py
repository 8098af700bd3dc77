"""`{% load clubhouse %}`: the clubhouse's parts of other apps' pages."""

from typing import Any

from django import template
from django.template.loader import render_to_string

from matches.clubhouse.pages import parts, topics
from matches.clubhouse.services import news
from matches.live.topics import follow_from_nothing
from matches.service import access

register = template.Library()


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
def private_results(context: template.Context) -> list[Any]:
    return list(news.private_results(context["request"].user))


@register.filter
def may_challenge(user: access.Visitor, other: Any) -> bool:
    return access.may_challenge(user, other)
