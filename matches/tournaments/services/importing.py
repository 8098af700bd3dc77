"""Applying an entrant list to a tournament: all of it, or none."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from matches.accounts import names
from matches.accounts.models import User
from matches.accounts.services import guests
from matches.tournaments.models import Entrant, EntryStatus, Kind, Tournament, new_key
from matches.tournaments.services import changes, entries
from matches.tournaments.sheets.entrant_list import MAX_PROBLEMS, Person, at_row, fold
from matches.tournaments.sheets.reading import BadList


@dataclass(frozen=True)
class Listed:
    """What importing does with one row. `outcome` is `entered`, `waiting`, or `known` for someone already there."""

    person: Person
    account: User | None
    outcome: str


def preview(tournament: Tournament, people: Sequence[Person]) -> list[Listed]:
    """Changes nothing. Raises BadList."""
    entries.refuse_if_closed_to_newcomers(tournament)
    entrants = list(tournament.entrants.select_related("user"))
    by_user = {entrant.user_id: entrant for entrant in entrants}
    by_name = {fold(entrant.name): entrant for entrant in entrants}
    wanted = [names.fold(person.username) for person in people if person.username]
    accounts = {user.folded: user for user in User.objects.filter(folded__in=wanted, is_active=True)}
    room = tournament.cap - sum(entrant.status == EntryStatus.ENTERED for entrant in entrants)
    listed, problems = [], []
    for person in people:
        account = accounts.get(names.fold(person.username))
        known = by_user.get(account.pk) if account else by_name.get(fold(person.name))
        if problem := _problem(person, account, known):
            problems.append(at_row(person.row, problem))
        room -= not known
        listed.append(Listed(person, account, "known" if known else "entered" if room >= 0 else "waiting"))
    if problems:
        raise BadList(*problems[:MAX_PROBLEMS])
    return listed


def _problem(person: Person, account: User | None, known: Entrant | None) -> str:
    if person.username and not account:
        problem = _("no account has the username “%(username)s”. Correct it, or leave it empty for a private link.")
        return problem % {"username": person.username}
    # The same row of an earlier list is the same person. Any other namesake may or may not be.
    if known and not account and not (known.key and fold(known.email) == fold(person.email)):
        return _("“%(name)s” is already entered. Remove the row, or tell the two apart.") % {"name": person.name}
    try:
        names.clean_nickname(person.name)
    except ValidationError as error:
        return error.messages[0]
    return ""


def apply(tournament: Tournament, by: User, people: Sequence[Person], check_in: bool) -> list[Listed]:
    with changes.locked(tournament):
        listed = preview(tournament, people)
        new = [each for each in listed if each.outcome != "known"]
        Entrant.objects.bulk_create(
            Entrant(
                tournament=tournament,
                user=each.account or guests.create_guest(each.person.name),
                listed_name=each.person.name,
                email=each.person.email,
                key="" if each.account else new_key(),
                status=each.outcome,
                checked_in=check_in,
                lot=lot,
            )
            for each, lot in zip(new, entries.draw_lots(tournament, len(new)), strict=True)
        )
        changes.record(tournament, by, Kind.IMPORT, players=len(new))
        return listed
