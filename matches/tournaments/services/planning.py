"""Creating a tournament and changing its settings."""

import zoneinfo
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from engine.rules import MAX_DEALT
from matches import club
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.outbox import services as outbox
from matches.outbox.models import Kind as News
from matches.tournaments.formats.points import default_points
from matches.tournaments.models import Format, Kind, Stage, Tournament
from matches.tournaments.services import changes, entries, private_links

MAX_POINTS = 1000
# Results are read in the light of these, so they can't change once there are any.
FIXED_BY_THE_START = ("format", "rules", "table_size", "points", "advance", "real_cards")


@cache
def time_zones() -> list[str]:
    return sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})


def check(tournament: Tournament) -> None:
    """Raise ValidationError, by field, for settings that don't go together."""
    if faults := _faults_of_pairs(tournament):
        raise ValidationError(faults)
    size, sides, points = tournament.table_size, tournament.sides, tournament.points
    final_size = tournament.final_size if tournament.format == Format.SWISS else 0
    if tournament.time_zone not in time_zones():
        faults["time_zone"] = _("That is not a known time zone.")
    if not 2000 <= tournament.starts_at.year <= 2200:
        faults["starts_at"] = _("Check the year.")
    if tournament.format == Format.ROUND_ROBIN and sides != 2:
        faults["table_size"] = _("A round robin is played at tables of two.")
    if max(size, final_size) * tournament.rules["hand_size"] > MAX_DEALT:
        faults["table_size"] = _("There are too few cards to deal hands of that size to so many seats.")
    if tournament.format == Format.KNOCKOUT and tournament.advance >= sides:
        faults["advance"] = _("Fewer must advance than sit at a table.")
    if tournament.format == Format.RACE and tournament.rules["scoring"] == "elimination":
        faults["format"] = _("A race ends when somebody reaches the target, so it can't be played by elimination.")
    if final_size == 1:
        faults["final_size"] = _("A final needs at least two players. Enter 0 for no final.")
    if points and len(points) != sides:
        faults["points"] = _("Give one number for each of the %(seats)d places.") % {"seats": sides}
    elif not all(0 <= value <= MAX_POINTS for value in points) or points != sorted(points, reverse=True):
        faults["points"] = _("Points run from 0 to 1000, and a lower place can't earn more than a higher one.")
    if faults:
        raise ValidationError(faults)


def _faults_of_pairs(tournament: Tournament) -> dict[str, str]:
    if not tournament.in_pairs:
        return {}
    if tournament.team_size > 2:
        return {"format": _("A tournament takes single players or pairs, and no larger teams.")}
    if tournament.format == Format.RACE:
        return {"format": _("Pairs play a Swiss, a knockout or a round robin, but not a race.")}
    if tournament.format == Format.ROUND_ROBIN and tournament.table_size != 4:
        return {"table_size": _("A round robin of pairs is played at tables of four.")}
    sizes = {"table_size": tournament.table_size}
    if tournament.format == Format.SWISS and tournament.final_size:
        sizes["final_size"] = tournament.final_size
    return {name: _("Pairs need 4, 6, 8 or 10 seats.") for name, size in sizes.items() if size % 2 or size < 4}


def create(by: User | None, settings: Mapping[str, Any], organisers: Iterable[User] = ()) -> Tournament:
    tournament = Tournament(time_zone=club.current().zone.key)
    with transaction.atomic():
        _apply(tournament, settings)
        tournament.organisers.set(organisers)
        changes.record(tournament, by, Kind.CREATE)
        outbox.tell_group(News.TOURNAMENT_OPEN, tournament.pk)
    return tournament


def change(tournament: Tournament, by: User, settings: Mapping[str, Any], organisers: Collection[User]) -> None:
    with changes.locked(tournament):
        changed = {name: value for name, value in settings.items() if getattr(tournament, name) != value}
        if tournament.stage != Stage.UPCOMING and changed.keys() & FIXED_BY_THE_START:
            raise Refused("started", _("The format, cards, rules and points can't change once play has started."), 409)
        if changed.keys() & {*FIXED_BY_THE_START, "rounds", "final_size"}:
            tournament.drawn_rounds.filter(started_at=None).delete()
        if changed.get("repeats") and tournament.following:
            raise Refused("repeated", _("The next edition has been made. Set the schedule there."), 409)
        if changed.keys() & {"starts_at", "time_zone", "repeats"}:
            tournament.repeats_from = None
        before = {name: getattr(tournament, name) for name in changed}
        _apply(tournament, changed)
        if not tournament.in_pairs:
            tournament.entrants.update(partner=None, asked=None)
        if set(organisers) != set(tournament.organisers.all()):
            private_links.remember_helpers(tournament)
            tournament.organisers.set(organisers)
            changed["organisers"] = organisers
        entries.fill_from_waiting_list(tournament)
        changes.record(tournament, by, Kind.EDIT, fields=sorted(changed), values=_plain(before, changed))
        if changed.get("self_registration"):
            outbox.tell_group(News.TOURNAMENT_OPEN, tournament.pk)


def _plain(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, list[object]]:
    """For the record: the old and new value of each setting that is a number, a switch or a word."""
    return {name: [old, after[name]] for name, old in before.items() if isinstance(old, int | str)}


def _apply(tournament: Tournament, settings: Mapping[str, Any]) -> None:
    for name, value in settings.items():
        setattr(tournament, name, value)
    check(tournament)
    tournament.points = [round(value, 3) for value in tournament.points] or default_points(tournament.sides)
    tournament.save()
