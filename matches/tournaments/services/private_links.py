"""Private links: whom one signs in as, claiming its record, and giving a new one.

Organisers can read their tournament's links, and can list anyone by name. So once one of them isn't staff, its links
are *narrow*: each signs in as a stand-in, a guest who holds that entry and nothing else of the person's.
"""

from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.accounts.services import guests
from matches.common import doorbell
from matches.common.errors import Refused
from matches.models import LIVE
from matches.people.services import claims, merging
from matches.people.services import entries as people
from matches.service import access
from matches.tournaments.models import Entrant, Kind, Tournament, new_key
from matches.tournaments.services import changes


def are_narrow(tournament: Tournament) -> bool:
    return tournament.had_helpers or not all(map(access.may_keep_roster, tournament.organisers.all()))


def remember_helpers(tournament: Tournament) -> None:
    """Call it before taking an organiser off, who may have kept the links."""
    if are_narrow(tournament):
        tournament.had_helpers = True
        tournament.save(update_fields=["had_helpers"])


def holder(entrant: Entrant, visitor: access.Visitor) -> User:
    """Whom this entrant's link signs the visitor in as."""
    if visitor == entrant.user or not are_narrow(entrant.tournament):
        return entrant.user
    key = entrant.key
    with people.locked(), changes.locked(entrant.tournament, even_if_finished=True):
        if not Entrant.objects.filter(pk=entrant.pk, key=key, user__is_guest=True).exists():
            raise Refused("no_link", _("This link no longer works. Ask the organiser for a new one."), 409)
        return set_apart(entrant)


def set_apart(entrant: Entrant) -> User:
    """Hand a guest's entry and its seats to a stand-in, unless one has them. The caller holds both locks."""
    entrant.refresh_from_db()
    if people.stand_ins().filter(user=entrant.user).exists() and entrant.user.entrants.count() == 1:
        return entrant.user
    stand_in = people.add_stand_in(entrant.user)
    for match_id in entrant.seats.filter(match__status__in=LIVE).values_list("match", flat=True):
        doorbell.seating_changed(match_id)
    entrant.seats.update(user=stand_in)
    entrant.user = stand_in
    entrant.save(update_fields=["user"])
    return stand_in


def claim(entrant: Entrant, account: User) -> bool:
    """Whether the record is now the account's. If not, staff have been asked."""
    person = people.of(entrant.user).current
    if are_narrow(entrant.tournament) and person.user != account:
        if claims.ask(person, account).declined:
            raise Refused("declined", _("Staff have declined that claim."), 409)
        return False
    merging.merge(entrant.user, account, account)
    return True


def give_new(entrant: Entrant, by: User) -> None:
    """For a card that was lost, or for a guest who registered themselves and lost their browser's cookie."""
    with people.locked(), changes.locked(entrant.tournament, even_if_finished=True):
        entrant.refresh_from_db(fields=["user", "key"])
        if not (entrant.user.is_guest and entrant.user.is_active):
            raise Refused("no_link", _("Only a guest can have a private link. An account logs in."), 409)
        if entrant.key and access.may_keep_roster(by):
            _end_every_link(entrant.user)
        elif entrant.key:
            guests.sign_out_everywhere(set_apart(entrant))
        entrant.key = new_key()
        entrant.save(update_fields=["key"])
        changes.record(entrant.tournament, by, Kind.NEW_LINK, entrant=entrant)


def _end_every_link(guest: User) -> None:
    """A person's links open the same record, so those of their other tournaments are replaced too."""
    owner = people.of(guest).current.user
    users = [user for user in (owner, *people.former_guests(owner)) if user.is_guest]
    for id in Entrant.objects.filter(user__in=users).exclude(key="").values_list("pk", flat=True):
        Entrant.objects.filter(pk=id).update(key=new_key())
    for user in users:
        guests.sign_out_everywhere(user)
