"""Applying an entrant list to a tournament: all of it, or none."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from matches.accounts import names
from matches.accounts.models import User
from matches.people.services import entries as roster
from matches.people.services.recognising import Recognised, recognise
from matches.tournaments.models import Entrant, EntryStatus, Kind, Tournament, new_key
from matches.tournaments.services import changes, entries, naming
from matches.tournaments.sheets.cells import unpadded
from matches.tournaments.sheets.entrant_list import at_row, bad_rows, is_email
from matches.tournaments.sheets.rows import ListedPerson


@dataclass(frozen=True)
class Listed:
    """What importing does with one row. `outcome` is `entered`, `waiting`, or `known` for someone already there.

    A lenient import may also give `left_out`, or pass over an unknown username. `remark` then says why.
    """

    person: ListedPerson
    account: User | None
    outcome: str
    found: Recognised
    remark: str = ""

    @property
    def is_new(self) -> bool:
        return self.outcome in ("entered", "waiting")

    @property
    def on_roster(self) -> str:
        if self.account:
            return "account"
        return "known" if self.found.person else "unsure" if self.found.unsure else "new"


def preview(
    tournament: Tournament,
    people: Sequence[ListedPerson],
    chosen: Mapping[int, int] | None = None,
    lenient: bool = False,
) -> list[Listed]:
    """Changes nothing. `chosen` gives, for a row, which of its candidates it is, or 0 for none. Raises BadList."""
    entries.refuse_if_closed_to_newcomers(tournament)
    entrants = list(tournament.entrants.select_related("user"))
    by_user = {entrant.user_id: entrant for entrant in entrants}
    by_user |= {owner.pk: by_user[id] for id, owner in roster.owners(by_user).items()}
    renamed = naming.by_former_name(tournament)
    by_name = {names.fold(entrant.name): entrant for entrant in entrants}
    people = _spelt_as_entered(people, by_name)
    wanted = [names.fold(person.username) for person in people if person.username]
    accounts = {user.folded: user for user in User.objects.filter(folded__in=wanted, is_active=True)}
    people, remarks = _without_unknown_usernames(people, accounts)
    room = tournament.cap - sum(entrant.status == EntryStatus.ENTERED for entrant in entrants)
    listed, seen = [], set(by_user)
    taken = {*by_user, *(user.pk for user in accounts.values())}
    named = Counter(names.fold(person.name) for person in people)
    for person, found in zip(people, _recognise(people, taken, chosen or {}), strict=True):
        account = accounts.get(names.fold(person.username))
        user_id = account.pk if account else found.person.user_id if found.person else None
        name = names.fold(person.name)
        namesake = (
            None if account or user_id in by_user else by_name.get(name, renamed.get((name, person.email.lower())))
        )
        remark = remarks.get(person.row, "")
        # Only their accounts told two namesakes of the list apart.
        problem = remark if remark and named[name] > 1 else _problem(person, namesake)
        if problem:
            listed.append(Listed(person, account, "left_out", found, problem))
            continue
        known = bool(namesake) or user_id in seen
        if user_id:
            seen.add(user_id)
        room -= not known
        listed.append(
            Listed(person, account, "known" if known else "entered" if room >= 0 else "waiting", found, remark)
        )
    if not lenient and (problems := [at_row(each.person.row, each.remark) for each in listed if each.remark]):
        raise bad_rows(problems)
    return listed


def _spelt_as_entered(people: Sequence[ListedPerson], by_name: Mapping[str, Entrant]) -> list[ListedPerson]:
    """“李 娜” and “李娜” are one name, unless the list or the tournament has both."""
    listed = {names.fold(person.name) for person in people}
    spelling = {unpadded(name): entrant.name for name, entrant in by_name.items() if name not in listed}
    return [
        each if names.fold(each.name) in by_name else replace(each, name=spelling.get(unpadded(each.name), each.name))
        for each in people
    ]


def _without_unknown_usernames(
    people: Sequence[ListedPerson], accounts: Mapping[str, User]
) -> tuple[list[ListedPerson], dict[int, str]]:
    """The people, and a remark for each row that lost its username."""
    unknown = {
        person.row: person for person in people if person.username and names.fold(person.username) not in accounts
    }
    if unknown and all(is_email(each.username) and not each.email for each in people if each.username):
        # Google Forms heads its column of addresses “Username”.
        return [replace(each, username="", email=each.username) if each.row in unknown else each for each in people], {}
    remark = _("no account has the username “%(username)s”.")
    remarks = {row: remark % {"username": person.username} for row, person in unknown.items()}
    return [replace(each, username="") if each.row in unknown else each for each in people], remarks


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


def _problem(person: ListedPerson, namesake: Entrant | None) -> str:
    # The same row of an earlier list is the same person. Any other namesake may or may not be.
    if namesake and not (namesake.key and names.fold(namesake.email) == names.fold(person.email)):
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
    lenient: bool = False,
) -> list[Listed]:
    with roster.locked(), changes.locked(tournament):
        listed = preview(tournament, people, chosen, lenient)
        new = [each for each in listed if each.is_new]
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
