"""The group chats as staff see them, which is never by their addresses."""

from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import Count
from django.utils.translation import gettext as _

from matches.common.errors import Refused
from matches.notifications.channels import Problem, chat
from matches.outbox import services as outbox
from matches.outbox.models import Channel, Chat, Message, Outcome

MOST_CHATS = 10
# By a word in an address's scheme or, for a service's own https address, its host.
SERVICES = {
    "slack": "Slack",
    "discord": "Discord",
    "workflow": "Teams",
    "feishu": "Feishu",
    "lark": "Lark",
    "wecom": "WeCom",
    "weixin": "WeCom",
    "dingtalk": "DingTalk",
    "tgram": "Telegram",
}
# They put a refusal inside an answer of 200, which Apprise takes for success.
UNCONFIRMED = ("WeCom", "DingTalk")


class Listed(NamedTuple):
    key: str
    service: str
    from_host: bool
    waiting: int
    # Of the last message that was tried.
    sent_at: datetime | None = None
    failure: str = ""

    @property
    def is_unconfirmed(self) -> bool:
        return self.service in UNCONFIRMED

    @property
    def problem(self) -> str:
        return str(Problem(self.failure).label) if self.failure else ""


def listed() -> list[Listed]:
    to_chats = Message.objects.filter(channel=Channel.CHAT)
    waiting = dict(to_chats.filter(finished_at=None).values_list("address").annotate(Count("pk")))
    tried = to_chats.filter(outcome=Outcome.SENT) | to_chats.exclude(problem="")
    last = {
        each.address: (each.finished_at, "") if each.outcome == Outcome.SENT else (None, each.problem)
        for each in tried.order_by("address", "-pk").distinct("address")
    }
    return [
        Listed(key, _service(url), url in settings.UNO_NOTIFY_URLS, waiting.get(key, 0), *last.get(key, (None, "")))
        for key, url in outbox.chats().items()
    ]


def _service(url: str) -> str:
    scheme, _colon, rest = url.lower().partition("://")
    named = rest.partition("/")[0] if scheme in ("http", "https") else scheme
    return next((name for word, name in SERVICES.items() if word in named), scheme)


def add(url: str) -> None:
    if url in outbox.chats().values():
        return
    if Chat.objects.count() >= MOST_CHATS:
        raise Refused("invalid", _("At most %(count)d chats can be added here.") % {"count": MOST_CHATS}, 400)
    if len(url.split()) != 1 or not chat.is_understood(url):
        raise Refused("invalid", _("That is not one address that Apprise understands."), 400)
    Chat.objects.get_or_create(url=url)


def remove(key: str) -> None:
    Chat.objects.filter(url=outbox.chats().get(key, "")).delete()


@transaction.atomic
def send_test() -> None:
    for key in outbox.chats():
        outbox.send_test(Channel.CHAT, key)
