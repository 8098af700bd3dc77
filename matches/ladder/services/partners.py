"""Being asked to queue as a pair. A ticket that names a partner asks them, for as long as it lasts."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.blocks.models import Block
from matches.common.errors import Refused
from matches.ladder.models import Ticket
from matches.ladder.services import queue


def named(username: str) -> User | None:
    """None for no name."""
    if not username:
        return None
    if member := User.objects.named(username).filter(is_active=True, is_guest=False).first():
        return member
    raise Refused("invalid", _("No member has the username “%(name)s”.") % {"name": username}, 400)


def invitations() -> QuerySet[Ticket]:
    """The tickets of those who wait for a partner's answer."""
    asker, asked = OuterRef("user"), OuterRef("partner")
    blocked = Exists(Block.objects.filter(Q(blocker=asker, blocked=asked) | Q(blocker=asked, blocked=asker)))
    tickets = queue.current().filter(~blocked, match=None, sent_away=False, partner__isnull=False, user__is_active=True)
    return tickets.alias(state=queue.partner_state()).filter(state="asked").order_by("joined_at")


def sent_to(user: User) -> QuerySet[Ticket]:
    return invitations().filter(partner=user).select_related("user")


def accept(user: User, asker: User, ladder_id: str) -> Ticket:
    """Only what was asked, and is still asked. Accepting again changes nothing."""
    asked = queue.ticket_of(asker)
    if (
        not asked
        or (asked.partner_id, asked.ladder) != (user.pk, ladder_id)
        or (asked.match_id and not queue.ticket_of(user))
    ):
        raise Refused("not_now", _("%(name)s is no longer asking you.") % {"name": asker.name}, 409)
    return queue.join(user, asked.ladder, asked.size, asker)


def decline(user: User, asker: User) -> None:
    """Once they are a pair it changes nothing, as from a tab that was left open: leaving the queue ends a pair."""
    Ticket.objects.filter(pk__in=sent_to(user).filter(user=asker).values("pk")).update(declined=True)
