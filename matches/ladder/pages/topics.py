"""What the queue's page and a match's rating changes follow."""

from collections.abc import Collection
from datetime import datetime

from django.urls import reverse

from matches.common.built_once import BuiltOnce
from matches.ladder.models import Ticket
from matches.ladder.services import queue, rating
from matches.live.topics import Go, Key, Topic
from matches.models import Match

MOST_SHOWN = 30

first_listed = BuiltOnce(lambda _: queue.listed().select_related("user")[:MOST_SHOWN])
_ticket_facts = BuiltOnce(
    lambda users: queue.standing(users).values_list(
        "user", "match", "ladder", "size", "partner", queue.partner_state(), queue.is_held()
    )
)


def facts_of(listed: list[Ticket]) -> object:
    return [(ticket.pk, ticket.ladder, ticket.size) for ticket in listed]


def _waiting(keys: Collection[Key]) -> dict[Key, object]:
    return {(): facts_of(first_listed())}


def _tickets(keys: Collection[Key]) -> dict[Key, object]:
    """By user."""
    rows = _ticket_facts(user for (user,) in keys)
    return {
        (user,): Go(reverse("tables:table", args=[match])) if match else tuple(shown) for user, match, *shown in rows
    }


def _joined(keys: Collection[Key]) -> dict[Key, object]:
    """By user, for a page that offers the queue while another tab joins it."""
    return {(ticket.pk,): Go(reverse("ladder:queue")) for ticket in queue.tickets_of(user for (user,) in keys)}


def _still_waiting(keys: Collection[Key], asked_at: datetime) -> None:
    queue.hear([user for (user,) in keys], asked_at)


def _rated(keys: Collection[Key]) -> dict[Key, object]:
    """By match."""
    return {(match.pk,): rating.is_due(match) for match in Match.objects.filter(pk__in=[id for (id,) in keys])}


WAITING = Topic("waiting", _waiting, gap_seconds=2)
TICKET = Topic("ticket", _tickets, ping_seconds=0.9, present=_still_waiting)
JOINED = Topic("joined", _joined, gap_seconds=2)
RATED = Topic("rated", _rated, gap_seconds=1)
