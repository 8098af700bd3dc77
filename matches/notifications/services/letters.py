"""Gathers all that waits for one address into one letter, and records what became of it."""

from collections import defaultdict
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet
from django.db.models.functions import Now
from django.utils import translation

from matches.notifications.channels import Line, Problem
from matches.notifications.services import group_news, own_news, readers
from matches.outbox import services as outbox
from matches.outbox.models import Channel, Device, Kind, Message, Outcome

# The least time between two letters to one address. What comes meanwhile shares the next.
GAPS: dict[str, timedelta] = {
    Channel.CHAT: timedelta(seconds=10),
    Channel.PUSH: timedelta(seconds=5),
    Channel.MAIL: timedelta(seconds=60),
}
MOST_LINES = 5
MOST_TABLES = 3
LOOK_AGAIN = timedelta(seconds=10)
LONGEST_PAUSE_SECONDS = 300
GIVEN_UP_AFTER = timedelta(days=1)
KEPT = timedelta(days=7)


class Address(NamedTuple):
    channel: str
    address: str

    def messages(self) -> QuerySet[Message]:
        return Message.objects.filter(channel=self.channel, address=self.address)


class Gathered(NamedTuple):
    send: readers.Letter
    ids: list[int]


def due() -> QuerySet[Message]:
    return outbox.unsent().filter(send_at__lte=Now())


def gather(to: Address) -> Gathered | None:
    # What waits for a retry, or for its reader to look away, goes along rather than follow.
    goes = Q(send_at__lte=Now()) | Q(failures__gt=0) | Q(kind=Kind.TURN)
    messages = list(to.messages().filter(goes, finished_at=None).order_by("pk"))
    if not messages or _waits_for_gap(to, messages):
        return None
    if not (reader := readers.of(messages[-1])):
        _finish([message.pk for message in messages], Outcome.NEEDLESS)
        return None
    with translation.override(reader.language):
        lines = list(_lines(messages, reader).items())[:MOST_LINES]
        if not lines:
            return None
        return Gathered(reader.write([line for line, _ in lines]), [pk for _, ids in lines for pk in ids])


def _waits_for_gap(to: Address, messages: list[Message]) -> bool:
    """A test neither waits nor makes others wait."""
    gap = GAPS[to.channel]
    recent = to.messages().filter(outcome=Outcome.SENT, finished_at__gt=Now() - gap).exclude(kind=Kind.TEST)
    last = recent.aggregate(last=Max("finished_at"))["last"]
    if last is None or any(message.kind == Kind.TEST for message in messages):
        return False
    _with_ids([message.pk for message in messages]).update(send_at=last + gap)
    return True


def _lines(messages: list[Message], reader: readers.Reader) -> dict[Line, list[int]]:
    """Each line with the messages that it stands for. Those with nothing to say now are dropped, or put off."""
    words = group_news.WORDS if messages[0].channel == Channel.CHAT else own_news.WORDS
    lines: defaultdict[Line, list[int]] = defaultdict(list)
    tables = set()
    for message in messages:
        # A device may have passed to another user since.
        is_wanted = message.kind in (*reader.kinds, Kind.TEST) and message.user_id == messages[-1].user_id
        try:
            line = words[message.kind](message) if is_wanted else None
        except own_news.Looking:
            _with_ids([message.pk]).update(send_at=Now() + LOOK_AGAIN)
            continue
        if line is None:
            _finish([message.pk], Outcome.NEEDLESS)
            continue
        lines[line].append(message.pk)
        if message.kind == Kind.TABLE_OPEN:
            tables.add(line)
    if len(tables) > MOST_TABLES:
        lines[group_news.many_tables(len(tables))] = [pk for line in tables for pk in lines.pop(line)]
    return lines


def record_sent(ids: list[int]) -> None:
    _finish(ids, Outcome.SENT)


def record_failure(to: Address, ids: list[int], problem: Problem) -> None:
    """All that is due at the address pauses too, for twice as long after each failure."""
    tried = _with_ids(ids)
    failures = 1 + tried.aggregate(most=Max("failures", default=0))["most"]
    tried.update(failures=failures, problem=problem)
    pause = timedelta(seconds=min(2**failures, LONGEST_PAUSE_SECONDS))
    (tried | to.messages() & due()).update(send_at=Now() + pause)
    hopeless = tried if problem == Problem.BAD_ADDRESS else tried.filter(created_at__lt=Now() - GIVEN_UP_AFTER)
    hopeless.update(outcome=Outcome.GIVEN_UP, finished_at=Now())
    if (to.channel, problem) == (Channel.PUSH, Problem.BAD_ADDRESS):
        Device.objects.filter(pk=to.address).delete()


def prune() -> None:
    Message.objects.filter(finished_at__lt=Now() - KEPT).delete()


def _finish(ids: list[int], outcome: Outcome) -> None:
    _with_ids(ids).update(outcome=outcome, finished_at=Now())


def _with_ids(ids: list[int]) -> QuerySet[Message]:
    return Message.objects.filter(pk__in=ids)
