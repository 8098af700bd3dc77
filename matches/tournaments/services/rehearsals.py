"""Hiding a tournament that was only a rehearsal, and deleting it."""

from django.db.models import Q
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.ladder.services import voiding
from matches.people.models import Person
from matches.people.services import entries as people
from matches.tournaments.models import Kind, Stage, Table, Tournament
from matches.tournaments.services import changes, real_cards, rounds


def set_hidden(tournament: Tournament, by: User, hidden: bool) -> None:
    """A hidden tournament is in no list, calendar, profile or series. Its own pages still open."""
    with changes.locked(tournament, even_if_finished=True):
        if tournament.hidden != hidden:
            tournament.hidden = hidden
            tournament.save(update_fields=["hidden"])
            changes.record(tournament, by, Kind.EDIT, fields=["hidden"], values={"hidden": [not hidden, hidden]})


def delete(tournament: Tournament, by: User) -> None:
    """No log can be deleted, so its matches stay with their players, private and void."""
    with people.locked(), changes.locked(tournament, even_if_finished=True):
        if not (tournament.hidden or tournament.stage == Stage.UPCOMING):
            raise Refused("not_hidden", _("This tournament has results. Hide it first, and then delete it."), 409)
        rounds.close_round(tournament)
        real_cards.overrule(Table.objects.filter(round__tournament=tournament))
        for match in tournament.matches.filter(voided_at=None):
            voiding.void(match, by, _("Its tournament was deleted."))
        tournament.matches.update(public=False, home_url="")
        listed = Person.objects.filter(user__entrants__tournament=tournament)
        theirs = {id for row in listed.values_list("pk", "merged_into") for id in row if id}
        tournament.delete()
        _forget_unless_entered(theirs)


def _forget_unless_entered(person_ids: set[int]) -> None:
    """Made-up names leave the roster with the only tournament that they were in."""
    entered = Q(user__entrants__isnull=False) | Q(aliases__user__entrants__isnull=False)
    going = list(Person.objects.unclaimed().filter(pk__in=person_ids).exclude(entered).values_list("pk", flat=True))
    Person.objects.filter(Q(pk__in=going) | Q(merged_into__in=going, user__is_guest=True)).delete()
