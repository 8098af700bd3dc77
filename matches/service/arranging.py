"""Changing a table in its waiting room: who can find it, its rules, and who plays with whom.

Every change holds the match's row lock. Each function raises `Refused`, and then has changed nothing.
"""

import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from engine import Rules
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.models import Match, Origin
from matches.outbox import services as outbox
from matches.outbox.models import Kind, Message, Outcome
from matches.service import access, lobby, seating


def set_public(match: Match, by: User, public: bool) -> None:
    """Group chats hear of a table once at most. News that is still queued reads the table when it is sent."""
    with lobby.changing(match, by):
        told = Message.objects.filter(kind=Kind.TABLE_OPEN, subject=match.id).exclude(outcome=Outcome.NEEDLESS)
        if public and not (match.public or match.reserved or told.exists()):
            outbox.tell_group(Kind.TABLE_OPEN, match.id)
        match.public = public
        match.save(update_fields=["public"])


def why_rules_are_fixed(match: Match) -> str:
    """Empty while nobody but the host has agreed to them, or been asked to."""
    if match.reserved or Match.objects.filter(rematch=match).exists():
        return _("Others were invited to play by these rules, so they can't be changed.")
    if match.seats.exclude(user=None).exclude(user=match.host_id).exists():
        return _("Someone else has sat down to these rules, so they can't be changed.")
    return ""


def change_rules(
    match: Match, by: User, size: int, rules: Rules, *, hints: bool, rated: bool, hold: bool | None = None
) -> None:
    with lobby.changing(match, by):
        if reason := why_rules_are_fixed(match):
            raise Refused("not_now", reason)
        lobby.check_table(size, rules, [])
        seats = list(match.seats.all())
        if len(seats) > size:
            raise Refused("invalid", _("There are more bots than free seats."), 400)
        if seats[-1].number >= size:
            seating.renumber(match, {seat: number for number, seat in enumerate(seats)})
        match.size, match.rules, match.hints, match.rated = size, rules.as_json(), hints, rated
        match.on_hold = match.on_hold if hold is None else hold
        match.save(update_fields=["size", "rules", "hints", "rated", "on_hold"])


def change_seat(match: Match, by: User, to: int, source: int | None = None) -> None:
    """Swap one's own place, or else `source`, with `to`. Only the host moves another person."""
    with lobby.changing(match):
        seats = {seat.number: seat for seat in match.seats.all()}
        own = next((seat for seat in seats.values() if seat.user_id == by.pk), None)
        if own is None:
            raise Refused("forbidden", _("You have no seat at this table."), 403)
        if match.origin != Origin.TABLE:
            raise Refused("not_now", _("These seats were given out, and can't be changed."))
        mover, other = own if source is None else seats.get(source), seats.get(to)
        if mover is None or not 0 <= to < match.size:
            raise Refused("invalid", _("There is no such seat at this table."), 400)
        displaces = other is not None and other != own and not other.bot
        if (mover != own or displaces) and not access.may_arrange_seats(by, match):
            raise Refused("forbidden", _("Only the host can move another player."), 403)
        seating.renumber(match, {mover: to} | ({other: mover.number} if other else {}))


def shuffle(match: Match, by: User) -> None:
    """Free seats are shuffled too, so whoever comes later gets a random partner as well."""
    with lobby.changing(match, by):
        numbers = secrets.SystemRandom().sample(range(match.size), match.size)
        seating.renumber(match, dict(zip(match.seats.all(), numbers, strict=False)))


@transaction.atomic
def fill_and_start(match: Match, by: User, bot: str) -> None:
    """A bot takes each free seat."""
    with lobby.changing(match, by):
        match.on_hold = True  # Or the last bot would start the match, and `start` would be refused.
        match.save(update_fields=["on_hold"])
    for _seat in range(match.size - match.seats.count()):
        lobby.add_bot(match, by, bot)
    lobby.start(match, by)
