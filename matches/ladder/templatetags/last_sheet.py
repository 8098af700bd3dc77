"""`{% load last_sheet %}`: for the table, whose own app knows nothing of ratings."""

from typing import Any

from django import template

from matches.ladder.pages import last_sheet
from matches.models import Match

register = template.Library()


@register.inclusion_tag("ladder/last_sheet.html", takes_context=True)
def match_outcome(context: template.Context, match: Match) -> dict[str, Any]:
    return last_sheet.facts(context["request"], match)
