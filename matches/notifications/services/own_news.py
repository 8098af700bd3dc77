"""What a member is told, as things stand when it is sent."""

import math
from collections.abc import Callable, Iterable

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from engine import Rules
from matches.clubhouse.services import challenges
from matches.common import server_time
from matches.models import LIVE, Seat, Status
from matches.notifications.channels import Line
from matches.notifications.markup import one_line
from matches.notifications.models import HiddenTab
from matches.notifications.services import watching
from matches.outbox.models import Kind, Message
from matches.scorepads.services import telling
from matches.service import play, roster
from matches.tables.options.amounts import duration
from matches.tables.rule_card import in_brief
from matches.tournaments.models import Entrant, EntryStatus, Stage

MOST_NAMED = 3
MINUTE, HOUR = 60, 3600


class Looking(Exception):
    """The member is at the table. The message waits, in case they go without playing."""


def challenge(message: Message) -> Line | None:
    asked = challenges.pending().filter(user=message.user, match=message.subject)
    if not (found := asked.select_related("challenger", "match").first()):
        return None
    rules = Rules(**found.match.rules)
    words = {"rules": in_brief(rules), "time": duration(rules.turn_seconds)}
    text = _("%(name)s challenges you: %(rules)s, %(time)s a turn.")
    return Line(text % {"name": one_line(found.challenger.name), **words}, "/")


def table_ready(message: Message) -> Line | None:
    if not (seat := _seat(message)):
        return None
    if _is_looking(seat):
        # A page that has closed counts as there for a few seconds more.
        if seat.online_until and seat.online_until - roster.ONLINE_FOR > message.created_at:
            return None
        raise Looking
    return Line(_("Your table with %(names)s is ready.") % {"names": _others(seat)}, seat.match.get_absolute_url())


def turn(message: Message) -> Line | None:
    seat = _seat(message)
    if seat is None or seat.match.status != Status.RUNNING:
        return None
    state = play.state_of(seat.match_id)
    if not watching.waits_for(state, seat):
        return None
    if _is_looking(seat):
        raise Looking
    left = (state.deadline - server_time.now()) / 1000
    unit = HOUR if left > 2 * HOUR else MINUTE
    words = {"names": _others(seat), "time": duration(max(1, round(left / unit)) * unit)}
    text = _("It is your turn against %(names)s. You have about %(time)s.") % words
    return Line(text, seat.match.get_absolute_url())


def event_soon(message: Message) -> Line | None:
    entries = Entrant.objects.filter(user=message.user, status=EntryStatus.ENTERED, tournament__stage=Stage.UPCOMING)
    if not (entrant := entries.filter(tournament=int(message.subject)).select_related("tournament").first()):
        return None
    tournament = entrant.tournament
    left = tournament.starts_at - timezone.now()
    if not 0 < left.total_seconds() <= watching.NOTICE.total_seconds():
        return None
    minutes = math.ceil(left.total_seconds() / MINUTE)
    text = ngettext("“%(name)s” starts in %(count)d minute.", "“%(name)s” starts in %(count)d minutes.", minutes)
    return Line(text % {"name": one_line(tournament.name), "count": minutes}, tournament.get_absolute_url())


def scorepad(message: Message) -> Line | None:
    if not (seat := telling.called().filter(user=message.user, pad=message.subject).select_related("pad").first()):
        return None
    words = {
        "news": seat.get_call_display(),
        "names": _listed(other.name for other in seat.pad.seats.exclude(pk=seat.pk)),
    }
    return Line(_("%(news)s: real cards, with %(names)s.") % words, seat.pad.get_absolute_url())


def test(message: Message) -> Line:
    return Line(_("This is a test. Your notifications will arrive here."), reverse("notifications:own"))


def _seat(message: Message) -> Seat | None:
    seats = Seat.objects.filter(user=message.user, match=message.subject, leaves_by="")
    return seats.filter(match__status__in=LIVE, match__fault="").select_related("match").first()


def _is_looking(seat: Seat) -> bool:
    is_online = seat.online_until is not None and seat.online_until > timezone.now()
    return is_online and not HiddenTab.objects.filter(seat=seat).exists()


def _others(seat: Seat) -> str:
    return _listed(other.short_name for other in seat.match.seats.exclude(pk=seat.pk).select_related("user"))


def _listed(given: Iterable[str]) -> str:
    names = [one_line(name) for name in given]
    listed = pgettext("between the items of a list", ", ").join(names[:MOST_NAMED])
    return listed if len(names) <= MOST_NAMED else _("%(names)s and others") % {"names": listed}


WORDS: dict[str, Callable[[Message], Line | None]] = {
    Kind.CHALLENGE: challenge,
    Kind.TABLE_READY: table_ready,
    Kind.TURN: turn,
    Kind.EVENT_SOON: event_soon,
    Kind.SCOREPAD: scorepad,
    Kind.TEST: test,
}
