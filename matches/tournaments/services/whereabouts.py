"""What each entrant is told. Their page shows it and their topic follows it, so the two can't drift apart."""

from collections.abc import Collection
from datetime import datetime
from functools import cache
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.urls import reverse

from matches.models import LIVE, Seat
from matches.tournaments.formats import progress
from matches.tournaments.formats.progress import Prospect
from matches.tournaments.models import Entrant, EntryStatus, Round, Sitting, Stage, Table, Tournament, round_title
from matches.tournaments.services import scores


class Pairing(NamedTuple):
    partner: str = ""
    # The partner is checked in.
    ready: bool = False
    gone: bool = False
    asked: str = ""
    asked_by: tuple[str, ...] = ()


class Chair(NamedTuple):
    """A place at a table with real cards."""

    seat: int
    bell_at: datetime | None
    paused_at: datetime | None
    rung: bool


class Whereabouts(NamedTuple):
    status: str
    checked_in: bool
    has_played: bool
    prospect: Prospect
    place: int | None
    turn_in_line: int | None
    # In the latest round: they are sitting it out, or they forfeited their table.
    bye: bool = False
    missed: bool = False
    # Their table while it is in play: its match, its round's number, whether that is the final, and its own number.
    match: str = ""
    table: tuple[int, bool, int] = (0, False, 0)
    paused: bool = False
    # They have yet to reach it.
    awaited: bool = False
    chair: Chair | None = None
    pairing: Pairing | None = None

    @property
    def shown(self) -> "Whereabouts":
        """Less what changes no word on a page."""
        return self._replace(awaited=False)

    @property
    def round_title(self) -> str:
        return round_title(*self.table[:2])

    @property
    def table_title(self) -> str:
        return f"{self.round_title} · {Table(number=self.table[2])}"

    @property
    def table_url(self) -> str:
        return reverse("tables:table", args=[self.match])


def _latest(tournament: Tournament) -> Round | None:
    return None if tournament.stage == Stage.UPCOMING else tournament.drawn_rounds.exclude(started_at=None).last()


def _foregone(tournament: Tournament, latest: Round | None, has_played: bool) -> Prospect | None:
    if tournament.stage == Stage.FINISHED:
        return Prospect.OUT
    started, final, live = (latest.number, latest.final, not latest.closed_at) if latest else (0, False, False)
    return progress.foregone(tournament.scheme, started, final=final, live=live, has_played=has_played)


def newcomers_prospect(tournament: Tournament) -> Prospect:
    return _foregone(tournament, _latest(tournament), False) or scores.for_display(tournament).outlook.others


def of(tournament: Tournament, users: Collection[int]) -> dict[int, Whereabouts]:
    """By user, for those who are entrants. A crowd takes the same queries as one, and results are read if needed."""
    latest = _latest(tournament)
    foregone = {has_played: _foregone(tournament, latest, has_played) for has_played in (False, True)}
    outlook = cache(lambda: scores.for_display(tournament).outlook)
    waiting = tournament.entrants.filter(status=EntryStatus.WAITING).values_list("pk", flat=True)
    line = cache(lambda: {id: turn for turn, id in enumerate(waiting, 1)})
    played = Exists(Sitting.objects.filter(entrant=OuterRef("pk"), round__started_at__isnull=False))
    own = tournament.entrants.filter(user__in=users)
    rows = own.values_list("pk", "partner", "user", "status", "checked_in", "place", played)
    told = {}
    for id, partner, user, status, checked_in, place, has_played in rows:
        prospect = foregone[has_played] or outlook().of(min(id, partner or id))
        turn = line().get(id) if status == EntryStatus.WAITING else None
        told[user] = Whereabouts(status, checked_in, has_played, prospect, place, turn)
    if tournament.in_pairs:
        _add_pairings(told, own)
    if latest and told and tournament.stage == Stage.RUNNING:
        _add_sittings(told, latest)
    return told


def _add_pairings(told: dict[int, Whereabouts], entrants: QuerySet[Entrant]) -> None:
    for entrant in entrants.select_related("partner__user", "asked__user").prefetch_related("asked_by__user"):
        if partner := entrant.partner:
            gone = partner.status in (EntryStatus.WITHDRAWN, EntryStatus.DISQUALIFIED) or not partner.user.is_active
            pairing = Pairing(partner.name, partner.is_here and not gone, gone)
        else:
            asked_by = tuple(each.name for each in entrant.asked_by.all())
            pairing = Pairing(asked=entrant.asked.name if entrant.asked else "", asked_by=asked_by)
        if entrant.user_id in told:
            told[entrant.user_id] = told[entrant.user_id]._replace(pairing=pairing)


def _add_sittings(told: dict[int, Whereabouts], latest: Round) -> None:
    seat = Seat.objects.filter(match=OuterRef("table__match"), number=OuterRef("seat"))
    found = latest.sittings.filter(entrant__user__in=list(told)).annotate(arrived=Subquery(seat.values("arrived_at")))
    rows = found.values_list(
        *("entrant__user", "table__number", "table__match", "table__match__status", "table__in_play", "forfeit"),
        *("arrived", "seat", "table__bell_at", "table__paused_at", "table__rung"),
    )
    for user, table, match, status, in_play, forfeit, arrived, seat_number, bell_at, paused_at, rung in rows:
        if (status in LIVE or in_play) and not (forfeit or latest.closed_at):
            told[user] = told[user]._replace(
                match=match or "",
                table=(latest.number, latest.final, table),
                paused=bool(paused_at),
                awaited=not (arrived or in_play),
                chair=Chair(seat_number + 1, bell_at, paused_at, rung) if in_play else None,
            )
        else:
            told[user] = told[user]._replace(bye=not (table or latest.closed_at), missed=bool(forfeit))
