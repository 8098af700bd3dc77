"""Writing to the outbox. Call these in the transaction of the cause, so that both are committed or neither is.

Each address gets a row of its own, so one that fails is retried alone. With no address, nothing is written.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from matches.accounts.models import User
from matches.accounts.services.security import mail_is_configured
from matches.outbox.models import Channel, Chat, Device, Kind, Message, Muted, Wishes

# Time for a table to fill at once, or for its players to walk in, so that nobody need be told.
DELAYS = dict.fromkeys((Kind.TABLE_OPEN, Kind.TABLE_READY, Kind.TURN), timedelta(seconds=3))

_silent = ContextVar("silent", default=False)


def tell_group(kind: Kind, subject: object) -> None:
    keys = chats()
    if keys and not Muted.objects.filter(kind=kind).exists():
        _write(_message(kind, subject, Channel.CHAT, key) for key in keys)


def tell(kind: Kind, subjects: Mapping[int, object]) -> None:
    """Tell each user, given by id, of their subject, on every channel where they asked for this kind."""
    if not subjects or not listeners(kind).filter(user__in=subjects).exists():
        return
    by_push = Device.objects.filter(user__in=subjects, user__is_active=True, user__wishes__push__contains=[kind])
    addresses = [(Channel.PUSH, pk, user) for pk, user in by_push.values_list("pk", "user")]
    by_mail = Wishes.objects.filter(_by_mail(kind), user__in=subjects, user__is_active=True)
    addresses += [(Channel.MAIL, user, user) for user in by_mail.values_list("user", flat=True)]
    _write(_message(kind, subjects[user], channel, address, user) for channel, address, user in addresses)


def send_test(channel: Channel, address: object, user: int | None = None) -> None:
    """Unless one is waiting already, as after a second tap."""
    if not unsent().filter(kind=Kind.TEST, channel=channel, address=str(address), failures=0).exists():
        _write([_message(Kind.TEST, "", channel, address, user)])


def listeners(kind: Kind) -> QuerySet[Wishes]:
    """Of exactly those users for whom `tell` writes something."""
    by_push = Q(push__contains=[kind]) & Exists(Device.objects.filter(user=OuterRef("user")))
    return Wishes.objects.filter(by_push | _by_mail(kind), user__is_active=True)


def can_mail_to(user: User) -> bool:
    return mail_is_configured() and user.email_is_verified


def chats() -> dict[str, str]:
    """Every group chat's address, by a key that can be stored and shown."""
    return {key_of(url): url for url in (*settings.UNO_NOTIFY_URLS, *Chat.objects.values_list("url", flat=True))}


def key_of(url: str) -> str:
    return sha256(f"{settings.SECRET_KEY} {url}".encode()).hexdigest()[:16]


def unsent() -> QuerySet[Message]:
    return Message.objects.filter(finished_at=None)


def backlog() -> QuerySet[Message]:
    """Not those that are held back on purpose."""
    return unsent().filter(Q(send_at__lte=Now()) | Q(failures__gt=0))


@contextmanager
def silenced() -> Iterator[None]:
    """For made-up play, which is no news."""
    token = _silent.set(True)
    try:
        yield
    finally:
        _silent.reset(token)


def _by_mail(kind: Kind) -> Q:
    is_verified = Exists(User.objects.with_verified_email().filter(pk=OuterRef("user")))
    return Q(is_verified, mail__contains=[kind]) if mail_is_configured() else Q(pk__in=[])


def _message(kind: Kind, subject: object, channel: Channel, address: object, user: int | None = None) -> Message:
    send_at = Now() + DELAYS.get(kind, timedelta())
    return Message(
        kind=kind, subject=str(subject), channel=channel, address=str(address), user_id=user, send_at=send_at
    )


def _write(messages: Iterable[Message]) -> None:
    if not _silent.get():
        Message.objects.bulk_create(messages)
