"""Rated matches of bot accounts against the built-in bots: who gets one, and how many there may be."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean

from django.db.models import Exists, OuterRef, QuerySet

from engine import Command
from engine.house_rules import teams
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.ladder import anchors
from matches.ladder.models import Ticket
from matches.ladder.pairing import Waiter
from matches.ladder.services.locks import Lock
from matches.models import LIVE, Match, Origin, Seat, Status
from matches.service import play
from matches.service.ladders import Ladder

# Time for another bot account to come. It also slows one that resigns and queues again.
WAIT_SECONDS = 10
# On the whole site, since the built-in bots that people play think in the same worker.
MOST_MATCHES = 8


def _in_play() -> QuerySet[Match]:
    has_anchor = Exists(Seat.objects.filter(match=OuterRef("pk"), user=None))
    return Match.objects.filter(has_anchor, origin=Origin.QUEUE, status__in=LIVE, ended_at=None, fault="")


def left_over(unpaired: Sequence[Waiter], ladder_id: str) -> list[list[Waiter]]:
    """Those who have waited long enough, each alone or with the partner who names them."""
    if not anchors.ratings(ladder_id):
        return []
    due = {waiter.user: waiter for waiter in unpaired if waiter.waited >= WAIT_SECONDS}
    parties = []
    for waiter in due.values():
        other = due.get(waiter.partner or 0)
        if waiter.partner is None:
            parties.append([waiter])
        elif other and other.partner == waiter.user and waiter.user < other.user and other.user not in waiter.avoids:
            parties.append([waiter, other])
    return parties


def has_room_for(users: Sequence[User]) -> bool:
    """Call it in the transaction that seats them. Slow games aren't counted: they would keep a place for days."""
    Lock.ANCHORS.take()
    if _in_play().filter(seats__user__in=users).exists():
        return False
    return sum(not match.slow for match in _in_play()) < MOST_MATCHES


def fill_table(party: Sequence[Ticket], ladder: Ladder) -> list[User | str]:
    """In the order of seats, drawn by lot. The party is one team, and the level nearest to it has every other seat."""
    size, team_size, lot = party[0].size, ladder.rules.team_size, secrets.SystemRandom()
    level = anchors.nearest(ladder.id, fmean(ticket.rating for ticket in party))
    players: list[User | str] = [*(ticket.user for ticket in party), *[level] * (size - len(party))]
    sides = [lot.sample(players[first : first + team_size], team_size) for first in range(0, size, team_size)]
    return teams.seating(lot.sample(sides, len(sides)))


def paused() -> QuerySet[Match]:
    return _in_play().filter(status=Status.PAUSED)


def resign_absent() -> None:
    """Or else a bot that is losing could fall silent, keep its place for a day, and have the match abandoned."""
    for match_id in paused().values_list("pk", flat=True):
        state = play.state_of(match_id)
        for seat in state.humans if state.paused == "absence" else ():
            with suppress(Refused):  # It has just ended.
                play.submit_blocking(match_id, Command("resign", seat))
