"""Whoever is behind an address: their language, what they still want, and how a letter to them is made."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse

from matches import club
from matches.accounts.models import User
from matches.notifications import markup
from matches.notifications.channels import Line, chat, mail, push
from matches.notifications.services import devices, wishes
from matches.outbox import services as outbox
from matches.outbox.models import Channel, Device, Message, Wishes

# A call that does the sending, and needs no database.
Letter = Callable[[], None]
# How long a push service keeps a message for a phone that is off.
KEPT_SECONDS = 12 * 3600


class Reader(NamedTuple):
    language: str
    kinds: Collection[str]
    write: Callable[[list[Line]], Letter]


def of(message: Message) -> Reader | None:
    """None if the address is no more, or is no longer theirs."""
    if message.channel == Channel.CHAT:
        url = outbox.chats().get(message.address)
        language = club.current().language or settings.LANGUAGE_CODE
        return Reader(language, wishes.of_group(), partial(_to_chat, url)) if url else None
    own = Wishes.objects.filter(user=message.user_id or 0, user__is_active=True).select_related("user").first()
    if own is None:
        return None
    if message.channel == Channel.PUSH:
        device = own.user.devices.filter(pk=message.address).first()
        return Reader(own.language, own.push, partial(_to_device, device)) if device else None
    return Reader(own.language, own.mail, partial(_to_mailbox, own.user)) if outbox.can_mail_to(own.user) else None


def site_url() -> str:
    return str(settings.UNO_PUBLIC_URL or settings.UNO_UP_URL)


def _to_chat(url: str, lines: list[Line]) -> Letter:
    return partial(chat.send, url, markup.inert(club.current().name), site_url(), lines)


def _to_device(device: Device, lines: list[Line]) -> Letter:
    paths = {line.path for line in lines}
    notice = {
        "title": club.current().name,
        "body": "\n".join(line.text for line in lines),
        "path": paths.pop() if len(paths) == 1 else "/",
        "icon": club.current().logo_url,
    }
    return partial(push.send, device, devices.private_key(), notice, KEPT_SECONDS)


def _to_mailbox(user: User, lines: list[Line]) -> Letter:
    site, name = site_url(), markup.one_line(club.current().name)
    stop = site + wishes.unsubscribe_path(user)
    context = {"lines": lines, "site": site, "choose": site + reverse("notifications:own"), "stop": stop}
    body = render_to_string("notifications/mail.txt", context)
    return partial(mail.send, user.email, f"[{name}] {lines[0].text}", body, stop)
