"""Applying an entrant list to a tournament: all of it, or none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from matches.accounts import names
from matches.accounts.models import User
from matches.people.services import entries as roster
from matches.people.services.recognising import Recognised, recognise
from matches.tournaments.models import Entrant, EntryStatus, Kind, Tournament, new_key
from matches.tournaments.services import changes, entries
from matches.tournaments.sheets.entrant_list import MAX_PROBLEMS, ListedPerson, at_row, fold
from matches.tournaments.sheets.reading import BadList


@dataclass(frozen=True)
class Listed:
    """What importing does with one row. `outcome` is `entered`, `waiting`, or `known` for someone already there."""

    person: ListedPerson
    account: User | None
    outcome: str
    found: Recognised

    @property
    def on_roster(self) -> str:
        if self.account:
            return "account"
        return "known" if self.found.person else "unsure" if self.found.unsure else "new"


def preview(
    tournament: Tournament, people: Sequence[ListedPerson], chosen: Mapping[int, int] | None = None
) -> list[Listed]:
    """Changes nothing. `chosen` gives, for a row, which of its candidates it is, or 0 for none. Raises BadList."""
    entries.refuse_if_closed_to_newcomers(tournament)
    entrants = list(tournament.entrants.select_related("user"))
    by_user = {entrant.user_id: entrant for entrant in entrants}
    by_name = {fold(entrant.name): entrant for entrant in entrants}
    wanted = [names.fold(person.username) for person in people if person.username]
    accounts = {user.folded: user for user in User.objects.filter(folded__in=wanted, is_active=True)}
    room = tournament.cap - sum(entrant.status == EntryStatus.ENTERED for entrant in entrants)
    listed, problems, seen = [], [], set(by_user)
    taken = {*by_user, *(user.pk for user in accounts.values())}
    for person, found in zip(people, _recognise(people, taken, chosen or {}), strict=True):
        account = accounts.get(names.fold(person.username))
        user_id = account.pk if account else found.person.user_id if found.person else None
        namesake = None if account or user_id in by_user else by_name.get(fold(person.name))
        if problem := _problem(person, account, namesake):
            problems.append(at_row(person.row, problem))
        known = bool(namesake) or user_id in seen
        if user_id:
            seen.add(user_id)
        room -= not known
        listed.append(Listed(person, account, "known" if known else "entered" if room >= 0 else "waiting", found))
    if problems:
        raise BadList(*problems[:MAX_PROBLEMS])
    return listed


def _recognise(people: Sequence[ListedPerson], taken: set[int], chosen: Mapping[int, int]) -> list[Recognised]:
    guesses = recognise([(person.name, person.email) for person in people])
    taken = taken | {found.person.user_id for found in guesses if found.person and found.by_name}
    settled = []
    for person, found in zip(people, guesses, strict=True):
        if person.username:
            found = Recognised()
        elif person.row in chosen:
            choice = next((each for each in found.candidates if each.pk == chosen[person.row]), None)
            found = replace(found, person=choice, unsure=False)
        elif found.person and not found.by_name and found.person.user_id in taken:
            found = replace(found, person=None)  # Its owner plays under another name, so the address is shared.
        settled.append(found)
    return settled


def _problem(person: ListedPerson, account: User | None, namesake: Entrant | None) -> str:
    if person.username and not account:
        problem = _("no account has the username “%(username)s”. Correct it, or leave it empty for a private link.")
        return problem % {"username": person.username}
    # The same row of an earlier list is the same person. Any other namesake may or may not be.
    if namesake and not (namesake.key and fold(namesake.email) == fold(person.email)):
        return _("“%(name)s” is already entered. Remove the row, or tell the two apart.") % {"name": person.name}
    try:
        names.clean_nickname(person.name)
    except ValidationError as error:
        return error.messages[0]
    return ""


def apply(
    tournament: Tournament,
    by: User,
    people: Sequence[ListedPerson],
    check_in: bool,
    chosen: Mapping[int, int] | None = None,
) -> list[Listed]:
    with roster.locked(), changes.locked(tournament):
        listed = preview(tournament, people, chosen)
        new = [each for each in listed if each.outcome != "known"]
        Entrant.objects.bulk_create(
            Entrant(
                tournament=tournament,
                user=user,
                listed_name=each.person.name,
                email=each.person.email,
                key=new_key() if user.is_guest and not each.account else "",
                status=each.outcome,
                checked_in=check_in,
                lot=lot,
            )
            for each, user, lot in zip(new, map(_user, new), entries.draw_lots(tournament, len(new)), strict=True)
        )
        changes.record(tournament, by, Kind.IMPORT, players=len(new))
        return listed


def _user(row: Listed) -> User:
    if row.account:
        return row.account
    if row.found.person:
        roster.note_email(row.found.person, row.person.email)
        return row.found.person.user
    return roster.add(row.person.name, row.person.email).user
