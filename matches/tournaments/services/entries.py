"""Entering, checking in, waiting and withdrawing."""

import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.accounts import names
from matches.accounts.models import User
from matches.accounts.services import guests
from matches.common.errors import Refused
from matches.people.services import entries as people
from matches.people.services.recognising import recognise
from matches.service import access
from matches.tournaments.formats.progress import Prospect
from matches.tournaments.models import (
    MAX_PLAYERS,
    Entrant,
    EntryStatus,
    Forfeit,
    Format,
    Kind,
    Sitting,
    Stage,
    Tournament,
    new_key,
)
from matches.tournaments.services import changes, pairs, whereabouts

CHECK_IN_OPENS = timedelta(hours=1)
# The waiting list and those who withdrew count too.
MAX_ENTRANTS = 3000
LOTS = range(1000, 10_000)


def entered(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.filter(status=EntryStatus.ENTERED)


def present(tournament: Tournament) -> QuerySet[Entrant]:
    """Those who can be seated."""
    return entered(tournament).filter(checked_in=True, user__is_active=True)


def check_in_is_open(tournament: Tournament) -> bool:
    return tournament.stage == Stage.RUNNING or timezone.now() >= tournament.starts_at - CHECK_IN_OPENS


def takes_newcomers(tournament: Tournament) -> bool:
    return tournament.stage == Stage.UPCOMING or (
        tournament.stage == Stage.RUNNING and tournament.format != Format.KNOCKOUT
    )


def registration_is_open(tournament: Tournament) -> bool:
    in_time = tournament.stage == Stage.UPCOMING or tournament.late_entry
    if not (tournament.self_registration and in_time and takes_newcomers(tournament)):
        return False
    return tournament.stage == Stage.UPCOMING or whereabouts.newcomers_prospect(tournament) != Prospect.OUT


def may_come_back(tournament: Tournament, told: whereabouts.Whereabouts) -> bool:
    """Whether a player who withdrew may return by themselves. With no round left for newcomers, they may have one."""
    invited = tournament.self_registration and tournament.late_entry and tournament.stage == Stage.RUNNING
    return invited and told.status == EntryStatus.WITHDRAWN and told.prospect != Prospect.OUT


def register(tournament: Tournament, user: User) -> Entrant:
    """A player enters, or comes back. Past the cap they join the end of the waiting list."""
    with changes.locked(tournament):
        entrant = tournament.entrants.filter(user=user).first()
        if entrant and entrant.status in (EntryStatus.ENTERED, EntryStatus.WAITING):
            return entrant
        if not (entrant and may_come_back(tournament, whereabouts.of(tournament, [user.pk])[user.pk])):
            refuse_if_registration_closed(tournament)
        if not entrant and user.is_guest:
            guests.check_allowed()
            if people.stand_ins().filter(user=user).exists():
                message = _("Your private link is for another tournament. Ask for a link to this one, or log out.")
                raise Refused("other_tournament", message, 409)
            refuse_namesake(tournament, user.name)
        room = entered(tournament).count() < tournament.cap or not takes_newcomers(tournament)
        return _enter(tournament, user, user, room, check_in_is_open(tournament))


def account_named(username: str) -> User:
    if user := User.objects.named(username).first():
        return user
    shown = username[:64].encode(errors="replace").decode()
    raise Refused("invalid", _("No account has the username “%(name)s”.") % {"name": shown}, 400)


def enter(tournament: Tournament, by: User, user: User) -> Entrant:
    """An organiser enters a player and checks them in, whatever the cap."""
    with changes.locked(tournament):
        if not user.is_active:
            raise Refused("suspended", _("That account is suspended or deleted."), 409)
        if entered(tournament).exclude(user=user).count() >= MAX_PLAYERS:
            raise too_many()
        return _enter(tournament, by, user, True, True)


def enter_guest(tournament: Tournament, by: User, name: str) -> Entrant:
    """Enter someone by name, from the roster or new to it. Without an account, they get a private link."""
    with people.locked(), changes.locked(tournament):
        refuse_namesake(tournament, name)
        [found] = recognise([(name, "")])
        if found.unsure:
            message = _("Several people on the roster have that name. Import a list to choose one, or add an initial.")
            raise Refused("name_taken", message, 409)
        entrant = enter(tournament, by, (found.person or people.add(name)).user)
        if entrant.user.is_guest and not entrant.key:
            entrant.key = new_key()
            entrant.save()
        return entrant


def _enter(tournament: Tournament, by: User, user: User, room: bool, checked_in: bool) -> Entrant:
    entrant = tournament.entrants.filter(user=user).first()
    if not (entrant and entrant.sittings.exists()):
        refuse_if_closed_to_newcomers(tournament)
    if entrant is None:
        entrant = Entrant(tournament=tournament, user=user, lot=draw_lots(tournament, 1)[0])
        if user.is_guest:
            people.of(user)
    elif entrant.status == EntryStatus.DISQUALIFIED:
        raise Refused("disqualified", _("A disqualified player can't enter again."), 409)
    if returned := entrant.status == EntryStatus.WITHDRAWN:
        entrant.queued_at = timezone.now()
    entrant.status, entrant.checked_in = EntryStatus.ENTERED if room else EntryStatus.WAITING, checked_in
    entrant.checked_in_themselves |= checked_in and by == user
    entrant.save()
    changes.record(tournament, by, Kind.COME_BACK if returned else Kind.ENTER, entrant=entrant)
    return entrant


def refuse_if_registration_closed(tournament: Tournament) -> None:
    if not registration_is_open(tournament):
        raise Refused("registration_closed", _("Registration is closed. Ask the organiser to enter you."), 409)


def refuse_if_closed_to_newcomers(tournament: Tournament) -> None:
    if not takes_newcomers(tournament):
        raise Refused("started", _("Nobody can join a knockout once it has started."), 409)


def refuse_namesake(tournament: Tournament, name: str, but: Entrant | None = None) -> None:
    others = (entrant for entrant in tournament.entrants.select_related("user") if entrant != but)
    if names.fold(name) in {names.fold(entrant.name) for entrant in others}:
        raise Refused("name_taken", _("Someone of that name is already entered. Add an initial."), 409)


def too_many() -> Refused:
    return Refused("full", _("A tournament can't take so many players."), 409)


def draw_lots(tournament: Tournament, count: int) -> list[int]:
    taken = set(tournament.entrants.values_list("lot", flat=True))
    if len(taken) + count > MAX_ENTRANTS:
        raise too_many()
    return secrets.SystemRandom().sample([lot for lot in LOTS if lot not in taken], count)


def check_in(entrant: Entrant, by: User) -> None:
    tournament = entrant.tournament
    with changes.locked(tournament):
        entrant.refresh_from_db()
        if entrant.status not in (EntryStatus.ENTERED, EntryStatus.WAITING):
            raise Refused("not_entered", _("Only a registered player can check in."), 409)
        if not (check_in_is_open(tournament) or access.may_organise(by, tournament)):
            raise Refused("too_early", _("Check-in opens an hour before the start."), 409)
        if not entrant.sittings.exists():
            refuse_if_closed_to_newcomers(tournament)
        if by.pk == entrant.user_id:
            entrant.checked_in_themselves = True
            entrant.save(update_fields=["checked_in_themselves"])
        if not entrant.checked_in:
            entrant.checked_in = True
            entrant.save()
            changes.record(tournament, by, Kind.CHECK_IN, entrant=entrant)


def check_in_everyone(tournament: Tournament, by: User) -> None:
    with changes.locked(tournament):
        refuse_if_closed_to_newcomers(tournament)
        if count := entered(tournament).filter(checked_in=False).update(checked_in=True):
            changes.record(tournament, by, Kind.CHECK_IN, players=count)


def withdraw(entrant: Entrant, by: User | None, reason: str = "") -> None:
    """Leave the later rounds. Results so far stand, and a table in play goes on."""
    tournament = entrant.tournament
    with changes.locked(tournament):
        entrant.refresh_from_db()
        if entrant.status in (EntryStatus.ENTERED, EntryStatus.WAITING):
            entrant.status = EntryStatus.WITHDRAWN
            entrant.checked_in = entrant.checked_in_themselves = False
            entrant.save()
            changes.record(tournament, by, Kind.WITHDRAW, reason, entrant=entrant)
            pairs.release(entrant, by)
            fill_from_waiting_list(tournament)


def note_no_show(sitting: Sitting, by: User | None) -> None:
    """They forfeit, and must check in again, or they would hold up a table in every round."""
    tournament = sitting.entrant.tournament
    sitting.forfeit = Forfeit.NO_SHOW
    sitting.save(update_fields=["forfeit"])
    entered(tournament).filter(pk=sitting.entrant_id).update(checked_in=False, checked_in_themselves=False)
    changes.record(tournament, by, Kind.NO_SHOW, table=sitting.table, entrant=sitting.entrant)


def fill_from_waiting_list(tournament: Tournament) -> None:
    room = max(0, tournament.cap - entered(tournament).count()) if takes_newcomers(tournament) else 0
    for entrant in tournament.entrants.filter(status=EntryStatus.WAITING)[:room]:
        entrant.status = EntryStatus.ENTERED
        entrant.save()
        changes.record(tournament, None, Kind.ENTER, entrant=entrant)
