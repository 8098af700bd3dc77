"""`{% load door %}`"""

from typing import Any

from django import template

from matches.accounts.models import User
from matches.models import Match
from matches.tournaments.models import Tournament

register = template.Library()

MOST_TOURNAMENTS, MOST_MATCHES = 2, 3


@register.inclusion_tag("door/ways_back.html")
def ways_back(guest: User) -> dict[str, Any]:
    """A closed club's guest has no home page, so the log-in page lists what is open to them."""
    tournaments = Tournament.objects.filter(entrants__user=guest).order_by("-starts_at")
    # PostgreSQL puts those that have not ended first.
    matches = Match.objects.filter(seats__user=guest).order_by("-ended_at").prefetch_related("seats__user")
    return {"tournaments": tournaments[:MOST_TOURNAMENTS], "matches": matches[:MOST_MATCHES]}
