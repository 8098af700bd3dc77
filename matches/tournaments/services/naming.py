"""Renaming an entrant, and finding and merging one who is entered twice."""

from collections import defaultdict
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from matches.accounts import likeness, names
from matches.accounts.models import User
from matches.common import doorbell
from matches.common.errors import Refused
from matches.models import LIVE, Origin, Seat
from matches.people.models import Person
from matches.people.services import claims, editing, merging
from matches.people.services import entries as people
from matches.scorepads.models import PadSeat
from matches.service import access
from matches.tournaments.models import Entrant, EntryStatus, Kind, Tournament
from matches.tournaments.services import changes, entries, private_links


def rename(entrant: Entrant, by: User, name: str) -> None:
    """On the roster too, unless the name is an account's or the record reaches past what `by` organises."""
    try:
        name = names.clean_nickname(name)
    except ValidationError as error:
        raise Refused("invalid", error.messages[0], 400) from None
    with people.locked(), changes.locked(entrant.tournament, even_if_finished=True):
        entrant.refresh_from_db(fields=["user", "listed_name"])
        if entrant.user.deleted_at:
            raise Refused("suspended", _("That account is suspended or deleted."), 409)
        entries.refuse_namesake(entrant.tournament, name, but=entrant)
        person = people.of(entrant.user).current if entrant.user.is_guest else None
        if person and not (person.user.is_guest and _is_within_reach(person, by)):
            person = None
        relist(entrant, by, name, here_only=person is None)
        if person:
            editing.edit(person, by, name, person.email)
            User.objects.filter(pk=entrant.user_id).update(display_name=name)


def _is_within_reach(person: Person, by: User) -> bool:
    users = [person.user, *people.former_guests(person.user)]
    elsewhere = Entrant.objects.filter(user__in=users).exclude(tournament__organisers=by)
    casual = Seat.objects.filter(user__in=users).exclude(match__origin=Origin.TOURNAMENT)
    return access.may_keep_roster(by) or not (elsewhere.exists() or casual.exists())


def relist(entrant: Entrant, by: User, name: str, *, here_only: bool) -> None:
    """The tournament's own copies of the name. The caller holds its lock."""
    if entrant.name != name:
        changes.record(entrant.tournament, by, Kind.RENAME, entrant=entrant, was=entrant.name)
    entrant.listed_name, entrant.renamed = name, here_only
    entrant.save(update_fields=["listed_name", "renamed"])
    entrant.seats.update(shown_as=entrant.seat_name)
    for pad, seat in entrant.sittings.values_list("table__scorepad", "pad_seat"):
        if seat is not None:
            PadSeat.objects.filter(pad=pad, number=seat).update(shown_as=name)
    for match_id in entrant.seats.filter(match__status__in=LIVE).values_list("match", flat=True):
        doorbell.seating_changed(match_id)


def by_former_name(tournament: Tournament) -> dict[tuple[str, str], Entrant]:
    """By folded name and address. A list that is imported again still has the names that were corrected."""
    renames = tournament.acts.filter(kind=Kind.RENAME, details__has_key="was").select_related("entrant__user")
    return {
        (names.fold(act.details["was"]), act.entrant.email.lower()): act.entrant
        for act in renames
        if act.entrant and act.entrant.key
    }


def doubles(tournament: Tournament) -> list[tuple[Entrant, Entrant]]:
    """Each guest and account that look like one person, by name or by address."""
    staying = tournament.entrants.filter(status__in=[EntryStatus.ENTERED, EntryStatus.WAITING]).select_related("user")
    guests = defaultdict(list)
    for guest in staying.filter(user__is_guest=True):
        for sign in _signs(guest):
            guests[sign].append(guest)
    accounts = staying.filter(user__is_guest=False) if guests else []
    pairs = ((guest, account) for account in accounts for sign in sorted(_signs(account)) for guest in guests[sign])
    return list(dict.fromkeys(pairs))


def double_of(account: Entrant) -> Entrant | None:
    return next((guest for guest, other in doubles(account.tournament) if other == account), None)


def _signs(entrant: Entrant) -> set[str]:
    """Renaming one of two says that they are different people."""
    user = entrant.user
    if user.is_guest or entrant.renamed:
        known_as, email = [entrant.name], entrant.email if user.is_guest else ""
    else:
        known_as, email = [entrant.name, user.name, user.username], user.email if user.email_is_verified else ""
    return {shape for name in known_as for shape in likeness.shapes(name)} | ({email.lower()} - {""})


def merge(tournament: Tournament, by: User, entrant_ids: list[int]) -> None:
    """Staff merge the guest's whole record into the account. Other organisers merge this entry, and staff are asked
    about the rest."""
    with people.locked(), changes.locked(tournament, even_if_finished=True):
        pair = list(tournament.entrants.filter(pk__in=entrant_ids).order_by("user__is_guest"))
        if [entrant.user.is_guest for entrant in pair] != [False, True]:
            raise Refused("invalid", _("Name two entrants: a guest, and the account that is the same person."), 400)
        account, guest = pair[0].user, pair[1]
        if access.may_keep_roster(by):
            merging.merge(guest.user, account, by)
            return
        person, stand_in = people.of(guest.user).current, private_links.set_apart(guest)
        Person.objects.filter(user=stand_in).update(merged_into=None)
        # Whoever opened the link may have been the organiser, and must not put the account's rating at stake.
        Entrant.objects.filter(pk=guest.pk).update(checked_in_themselves=False)
        merging.merge(stand_in, account, by)
        with suppress(Refused):
            claims.ask(person, account)
