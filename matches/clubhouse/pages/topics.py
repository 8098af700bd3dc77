"""What a member's pages follow: their calls everywhere, and the rest at home."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from matches.clubhouse.services import calls, challenges, news, presence, turns
from matches.ladder.services import queue
from matches.live.topics import Key, Topic


def _calls(keys: Collection[Key]) -> dict[Key, object]:
    """By user."""
    return {(user,): called for user, called in calls.by_user([user for (user,) in keys]).items()}


def _is_in_queue(called: object) -> bool:
    return isinstance(called, calls.Calls) and called.ticket is not None


def _still_here(keys: Collection[Key], asked_at: datetime) -> None:
    users = {user for (user,) in keys}
    presence.note(users, asked_at)
    queue.hear(users, asked_at)


def _turns(keys: Collection[Key]) -> dict[Key, object]:
    """By user."""
    return {(user,): matches for user, matches in turns.on_turn([user for (user,) in keys]).items()}


def _challenges(keys: Collection[Key]) -> dict[Key, object]:
    """By user: those that they have been sent, and those that they sent."""
    facts: defaultdict[Key, list[object]] = defaultdict(list)
    for user, pk in challenges.pending().values_list("user", "pk"):
        facts[user,].append(pk)
    for user, pk, answer in challenges.unseated().values_list("challenger", "pk", "answer"):
        facts[user,].append((pk, answer))
    return dict(facts)


def _asked(keys: Collection[Key]) -> dict[Key, object]:
    """By match."""
    facts: defaultdict[Key, list[object]] = defaultdict(list)
    for match, pk, answer in challenges.unseated().values_list("match", "pk", "answer"):
        facts[match,].append((pk, answer))
    return dict(facts)


def _online(keys: Collection[Key]) -> dict[Key, object]:
    # One more than is shown, since a reader doesn't see themselves.
    first = [(each.pk, each.name, each.face, each.playing) for each in presence.online()[: presence.MOST_SHOWN + 1]]
    waiting = list(queue.listed().values_list("user", "ladder", "size")[: presence.MOST_SHOWN])
    return {(): (first, presence.roughly(presence.online().count()), waiting)}


def _news(keys: Collection[Key]) -> dict[Key, object]:
    event, top, series = news.next_event(), news.top(), news.series_top()
    return {
        (): (
            event and (event.pk, event.name, event.stage, event.starts_at, event.players),  # type: ignore[attr-defined]
            (
                top.ladder.id,
                top.season and top.season.name,
                [(each.user.name, each.user.face, each.rating) for each in top.ratings],
            ),
            (series[0].name, [(row.user.name, row.user.face, row.total.points) for row in series[1]]) if series else (),
            list(news.public_results().values_list("pk", flat=True)),
        )
    }


CALLS = Topic("calls", _calls, gap_seconds=0.9, present=_still_here, hurry=_is_in_queue)
TURNS = Topic("turns", _turns, gap_seconds=1)
CHALLENGES = Topic("challenges", _challenges, gap_seconds=1)
ASKED = Topic("asked", _asked, gap_seconds=1)
ONLINE = Topic("online", _online, gap_seconds=4)
NEWS = Topic("news", _news, gap_seconds=5)
