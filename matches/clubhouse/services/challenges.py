"""Challenges. One opens a table whose seats are kept for those who were asked, and accepting is sitting down."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from engine import Rules
from matches import store
from matches.accounts.models import User
from matches.blocks import services as blocks
from matches.blocks.models import Block
from matches.clubhouse.models import Answer, Challenge, Presence
from matches.common import doorbell, limits, server_time
from matches.common.errors import Refused
from matches.models import Match, Seat, Status
from matches.outbox import services as outbox
from matches.outbox.models import Kind
from matches.service import access, eligibility, lobby

# A challenger who has had no page open for this long would lose a quick game without knowing of it.
GONE_AFTER = timedelta(minutes=10)
# How long the players of a match that a challenge began are called to it.
CALLED_MS = 3 * 60 * 1000


def unseated() -> QuerySet[Challenge]:
    """At tables that still wait: those who have declined, or have yet to answer."""
    seats = Seat.objects.filter(match=OuterRef("match"))
    waiting = Challenge.objects.filter(match__status=Status.OPEN, match__ended_at=None, user__is_active=True)
    challenger_waits = Exists(seats.filter(user=OuterRef("challenger"), user__is_active=True))
    return waiting.filter(challenger_waits, ~Exists(seats.filter(user=OuterRef("user")))).exclude(
        answer=Answer.ACCEPTED
    )


def pending() -> QuerySet[Challenge]:
    one, other = OuterRef("user"), OuterRef("challenger")
    blocked = Block.objects.filter(Q(blocker=one, blocked=other) | Q(blocker=other, blocked=one))
    return unseated().filter(~Exists(blocked), answer="")


def just_started() -> QuerySet[Seat]:
    """Seats at matches that a challenge has just begun, whose players have yet to do anything there."""
    playing = Match.objects.filter(reserved=True, status=Status.RUNNING, ended_at=None)
    lately = playing.alias(dealt_at=store.dealt_at(OuterRef("pk"))).filter(dealt_at__gt=server_time.IN_SQL - CALLED_MS)
    return Seat.objects.filter(~store.has_acted(), match__in=lately).exclude(user=None)


@transaction.atomic
def make(challenger: User, others: Sequence[User], rules: Rules, *, rated: bool, public: bool, hints: bool) -> Match:
    """Asking the same members for the same game again gives the table that waits for them."""
    _check_players(challenger, others)
    if rated and (reasons := eligibility.why_unrated(rules, [challenger, *others])):
        raise Refused("unrated", " ".join(reasons), 400)
    User.objects.select_for_update(no_key=True).get(pk=challenger.pk)  # A second tap waits for the first.
    if same := _made_already(challenger, others, rules, rated):
        return same
    limits.spend("challenge", challenger.pk, len(others))
    seats = len(others) + 1
    match = lobby.create(challenger, seats, rules, rated=rated, public=public, hints=hints, reserved=True, browser=True)
    Challenge.objects.bulk_create(Challenge(match=match, challenger=challenger, user=user) for user in others)
    outbox.tell(Kind.CHALLENGE, {user.pk: match.id for user in others})
    return match


def _check_players(challenger: User, others: Sequence[User]) -> None:
    for other in others:
        if other == challenger:
            raise Refused("invalid", _("You can't challenge yourself."), 400)
        if not access.may_challenge(challenger, other):
            raise Refused("forbidden", _("%(name)s can't be challenged.") % {"name": other.name}, 403)
    blocks.check_may_meet(challenger, [other.pk for other in others])


def _made_already(challenger: User, others: Sequence[User], rules: Rules, rated: bool) -> Match | None:
    for each in pending().filter(challenger=challenger, user__in=others, match__rated=rated).select_related("match"):
        asked = Challenge.objects.filter(match=each.match).exclude(answer=Answer.DECLINED).select_related("user")
        if each.match.rules == rules.as_json() and {one.user for one in asked} == set(others):
            return each.match
    return None


@transaction.atomic
def accept(challenge: Challenge) -> None:
    match = Match.objects.select_for_update(no_key=True).get(pk=challenge.match_id)
    if match.seats.filter(user=challenge.user).exists():
        return
    if not pending().filter(pk=challenge.pk).exists():
        raise Refused("not_now", _("That challenge is no longer open."))
    if _has_gone(challenge.challenger, match):
        message = _("%(name)s has gone offline, and would miss the start. Accept when they are back.")
        raise Refused("not_now", message % {"name": challenge.challenger.name})
    lobby.join(match, challenge.user, match.invite_key, browser=True)
    _answer(challenge, match, Answer.ACCEPTED)


@transaction.atomic
def decline(challenge: Challenge) -> None:
    match = Match.objects.select_for_update(no_key=True).get(pk=challenge.match_id)
    if pending().filter(pk=challenge.pk).exists():
        _answer(challenge, match, Answer.DECLINED)
        doorbell.seating_changed(match.id)


def _has_gone(challenger: User, match: Match) -> bool:
    lately = timezone.now() - GONE_AFTER
    if match.created_at > lately or match.slow:
        return False
    return not Presence.objects.filter(user=challenger, seen_at__gt=lately).exists()


def _answer(challenge: Challenge, match: Match, answer: Answer) -> None:
    """Once everybody has answered, play starts with those who came."""
    Challenge.objects.filter(pk=challenge.pk).update(answer=answer)
    if match.host and 2 <= match.seats.count() < match.size and not pending().filter(match=match).exists():
        lobby.start(match, match.host)
