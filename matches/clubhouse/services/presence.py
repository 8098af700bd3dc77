"""Who has a page open. Each web process notes all those whose pages answered a ping in one statement."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from matches import store
from matches.accounts.models import User
from matches.blocks.models import Block
from matches.clubhouse.models import Presence
from matches.ladder.models import Ticket
from matches.ladder.services import queue
from matches.models import Seat, Status

# Pages answer every ten seconds, and every second answer is written.
NOTED_EVERY = timedelta(seconds=15)
ONLINE_FOR = timedelta(seconds=35)
MOST_SHOWN = 24

# In order, so that two processes can't deadlock.
_NOTE = """
INSERT INTO clubhouse_presence AS known (user_id, seen_at)
SELECT id, %(at)s FROM accounts_user
WHERE id = ANY(%(users)s) AND deleted_at IS NULL
    AND NOT EXISTS (SELECT FROM clubhouse_presence WHERE user_id = id AND seen_at > %(lately)s)
ORDER BY id
ON CONFLICT (user_id) DO UPDATE SET seen_at = greatest(known.seen_at, excluded.seen_at)
"""


def note(users: Collection[int], at: datetime) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_NOTE, {"users": list(users), "at": at, "lately": at - NOTED_EVERY})


def hide(user: User, hidden: bool) -> None:
    User.objects.filter(pk=user.pk).update(appears_offline=hidden)


def online() -> QuerySet[Any]:
    """Members, each with `playing`. By name, so that a crowd's comings and goings seldom change the first few."""
    seen = Presence.objects.filter(seen_at__gt=Now() - ONLINE_FOR).values("user")
    at_table = Seat.objects.filter(
        user=OuterRef("pk"), ended_at=None, online_until__gt=Now(), match__status=Status.RUNNING
    )
    members = User.objects.filter(pk__in=seen, is_active=True, is_guest=False, is_bot=False, appears_offline=False)
    return members.annotate(playing=Exists(at_table.exclude(store.eliminated()))).order_by("folded")


def _not_shown_to(reader: User) -> Q:
    """The reader and those whom they block. Those who block them stay, or the gap would tell them so."""
    return Q(pk=reader.pk) | Q(pk__in=Block.objects.filter(blocker=reader).values("blocked"))


def online_for(reader: User) -> QuerySet[User]:
    return online().exclude(_not_shown_to(reader))


def queueing_for(reader: User) -> QuerySet[Ticket]:
    return queue.listed().exclude(_not_shown_to(reader)).select_related("user")


def roughly(count: int) -> int:
    """A crowd is counted to one figure, so that no page is fetched again for one more.

    >>> roughly(7), roughly(37), roughly(4812)
    (7, 30, 4000)
    """
    return int(str(count)[0].ljust(len(str(count)), "0"))
