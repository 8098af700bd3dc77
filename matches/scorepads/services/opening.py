"""Choosing the players, and opening a sheet for them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from engine import Malformed, Rules, read_rules
from engine.rules import MAX_SEATS, MIN_SEATS
from matches.accounts import names
from matches.accounts.models import User
from matches.blocks.services import check_may_meet
from matches.common import limits
from matches.common.errors import Refused
from matches.people.models import Person
from matches.scorepads.models import PadSeat, Scorepad
from matches.scorepads.services import ladder_choice, log, telling
from matches.scorepads.sheet import FORMAT
from matches.service import access, refusals


class Player(NamedTuple):
    """A user, a name alone, or a user who is shown under another name."""

    user: User | None = None
    name: str = ""


def member(username: str) -> Player:
    if not (user := User.objects.named(username).filter(is_active=True, is_guest=False).first()):
        raise Refused("invalid", _("No member has the username “%(name)s”.") % {"name": username[:64]}, 400)
    return Player(user)


def from_roster(person_id: int) -> Player:
    person = Person.objects.filter(pk=person_id, listed=True).select_related("user", "merged_into__user").first()
    if not (person and person.current.user.is_active):
        raise Refused("invalid", _("One of these players is no longer on the roster."), 400)
    return Player(person.current.user)


def typed(name: str) -> Player:
    """Raises ValidationError for a name that a guest couldn't have."""
    return Player(name=names.clean_nickname(name))


def check_players(scorer: access.Visitor, players: Sequence[Player], rules: Rules) -> None:
    if not MIN_SEATS <= len(players) <= MAX_SEATS:
        raise Refused("invalid", _("A game needs two to ten players."), 400)
    try:
        read_rules(rules.as_json(), len(players))
    except Malformed as error:
        raise refusals.malformed(error) from None
    known = [player.user or names.fold(player.name) for player in players]
    for player, key in zip(players, known, strict=True):
        if known.count(key) > 1:
            name = player.user.name if player.user else player.name
            raise Refused("invalid", _("“%(name)s” is on the list twice.") % {"name": name}, 400)
    if others := [player.user.pk for player in players if player.user and player.user != scorer]:
        if not (isinstance(scorer, User) and access.is_member(scorer)):
            raise Refused("forbidden", _("Without an account, you can only type names."), 403)
        check_may_meet(scorer, others)


def open_sheet(scorer: User, players: Sequence[Player], rules: Rules, *, rated: bool = False) -> Scorepad:
    limits.spend("scorepad", scorer.pk)
    check_players(scorer, players, rules)
    actor = next((str(seat) for seat, player in enumerate(players) if player.user == scorer), "scorer")
    return create(Scorepad(scorer=scorer, rated=rated), actor, players, rules)


@transaction.atomic
def create(
    pad: Scorepad,
    actor: str,
    players: Sequence[Player],
    rules: Rules,
    carried: Sequence[int] | None = None,
    last_round: int | None = None,
) -> Scorepad:
    users = [player.user for player in players]
    pad.rules = rules.as_json()
    pad.save(force_insert=True)
    PadSeat.objects.bulk_create(
        PadSeat(pad=pad, number=seat, user=user, shown_as="" if user and name == user.name else name)
        for seat, (user, name) in enumerate(players)
    )
    is_whole_game = carried is None and last_round is None
    opening = {
        "format": FORMAT,
        "rules": pad.rules,
        "carried": list(carried or [0] * len(players)),
        "accounts": [seat for seat, user in enumerate(users) if user and not user.is_guest],
        "ladder": ladder_choice.ladder_for(rules, users) if pad.rated and is_whole_game else "",
        "last_round": last_round,
    }
    telling.update_calls(pad, log.begin(pad, actor, opening), actor)
    return pad
