"""Saying things at a table. Its players write, and whoever may watch it reads."""

import secrets
import unicodedata
from typing import Any, cast

from django.db.models import Case, OuterRef, Subquery, When
from django.utils.translation import gettext as _
from rest_framework import serializers

from engine import Malformed, fields
from matches.accounts import names
from matches.accounts.models import User
from matches.chat import mutes
from matches.chat.models import LONGEST_ID, LONGEST_MESSAGE, Message
from matches.chat.reactions import REACTIONS
from matches.common import doorbell, limits
from matches.common.errors import Refused
from matches.models import Match, Seat
from matches.service import access
from matches.service.access import Viewer

RECENT = 100


class MessageSerializer(serializers.Serializer[Message]):
    """A message, as both the API and sockets send it."""

    id = serializers.IntegerField()
    seat = serializers.IntegerField()
    text = serializers.CharField()
    reaction = serializers.CharField()


def recent(match: Match) -> list[Message]:
    """The latest messages, oldest first."""
    writers_seat = Subquery(Seat.objects.filter(match=match, user=OuterRef("user")).values("number"))
    said = Message.objects.filter(match=match).annotate(
        now_at=Case(When(before_deal=True, then=writers_seat), default="seat")
    )
    latest = list(said.filter(now_at__isnull=False).select_related("user").order_by("-id")[:RECENT])
    for message in latest:
        message.seat = message.now_at
    return list(reversed(latest))


def say(viewer: Viewer, user: User, sent: object) -> dict[str, Any]:
    """Store `{text}` or `{reaction}`, and tell the table. Raises `Refused` or `Malformed`."""
    if not access.may_chat(viewer):
        raise Refused("forbidden", _("Only the players can write here."), 403)
    before_deal = not viewer.match.head
    if before_deal and viewer.match.over:
        raise Refused("not_now", _("This table has closed."))
    sent_as, content = _read(sent)
    limits.spend("chat", user.pk)
    mutes.check(user)
    message, is_new = Message.objects.get_or_create(
        match=viewer.match,
        user=user,
        sent_as=sent_as,
        defaults={"seat": cast(int, viewer.seat), "before_deal": before_deal, **content},
    )
    said = dict(MessageSerializer(message).data)
    if is_new:
        doorbell.announce(viewer.match.id, {"chat": said})
        if before_deal:
            doorbell.seating_changed(viewer.match.id)
    return said


def delete(message: Message) -> None:
    """Also from every open table and waiting room."""
    doorbell.announce(message.match_id, {"chat_deleted": message.pk})
    message.delete()
    doorbell.seating_changed(message.match_id)


def _read(sent: object) -> tuple[str, dict[str, str]]:
    given = fields.record(sent, "message", frozenset(("id", "text", "reaction")))
    sent_as = given.get("id", secrets.token_hex(8))
    if not (isinstance(sent_as, str) and 0 < len(sent_as) <= LONGEST_ID and names.storable(sent_as)):
        raise Malformed("id", "bad_value", f"string[1..{LONGEST_ID}]")
    if ("text" in given) == ("reaction" in given):
        raise Refused("invalid", _("Send either a text or a reaction."), 400)
    if "reaction" in given:
        return sent_as, {"reaction": fields.word(given["reaction"], "reaction", tuple(REACTIONS))}
    return sent_as, {"text": _tidy(given["text"])}


def _tidy(given: object) -> str:
    if not isinstance(given, str):
        raise Malformed("text", "bad_value", "string")
    text = " ".join(given.split())
    if len(text) > LONGEST_MESSAGE:
        message = _("A message may have at most %(limit)d characters.") % {"limit": LONGEST_MESSAGE}
        raise Refused("invalid", message, 400)
    kinds = set(map(unicodedata.category, text))
    if kinds & {"Cc", "Cs"}:
        raise Refused("invalid", _("A message can't hold control characters."), 400)
    if kinds <= {"Cf", "Zs"}:
        raise Refused("invalid", _("The message is empty."), 400)
    return text
