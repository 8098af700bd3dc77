"""Who sits where at an open table. A seat's number says its team, so picking partners is changing seats."""

from collections.abc import Mapping, Sequence

from django.db.models import F
from django.utils.translation import gettext as _

from engine import Rules
from engine.house_rules import teams
from engine.rules import MAX_SEATS
from matches.common.errors import Refused
from matches.models import Match, Seat


def by_team(rules: Rules, size: int, seats: Sequence[Seat]) -> list[list[tuple[int, Seat | None]]]:
    """Each team's places, as a number and whoever sits there."""
    taken, count = {seat.number: seat for seat in seats}, size // rules.team_size
    return [[(number, taken.get(number)) for number in range(team, size, count)] for team in range(count)]


def closed_up(rules: Rules, size: int, seats: Sequence[Seat]) -> list[Seat]:
    """Those present, in an order that leaves no gap and parts no partners. Teams that are short join up."""
    if not rules.makes_teams_of(len(seats)):
        message = _("%(count)d players don't make two or more whole teams of %(size)d. Wait for more, or add bots.")
        raise Refused("not_now", message % {"count": len(seats), "size": rules.team_size})
    groups = [[seat for _number, seat in places if seat] for places in by_team(rules, size, seats)]
    joined: list[list[Seat]] = [[] for _team in range(len(seats) // rules.team_size)]
    for group in filter(None, sorted(groups, key=len, reverse=True)):
        team = next((team for team in joined if len(team) + len(group) <= rules.team_size), None)
        if team is None:
            raise Refused("not_now", _("Starting now would part some partners. Make the teams whole, or add bots."))
        team += group
    return teams.seating(joined)


def renumber(match: Match, numbers: Mapping[Seat, int]) -> None:
    """The caller holds the match's row lock."""
    moving = {seat.pk: number for seat, number in numbers.items() if seat.number != number}
    match.seats.filter(pk__in=moving).update(number=F("number") + MAX_SEATS)  # No two may share a number meanwhile.
    for pk, number in moving.items():
        match.seats.filter(pk=pk).update(number=number)
