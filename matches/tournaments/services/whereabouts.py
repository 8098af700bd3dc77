"""What each entrant is told. Their page shows it and their topic follows it, so the two can't drift apart."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Subquery
from django.urls import reverse

from matches.models import LIVE, Seat
from matches.tournaments.formats import progress
from matches.tournaments.formats.progress import Prospect
from matches.tournaments.models import EntryStatus, Round, Sitting, Stage, Table, Tournament, round_title
from matches.tournaments.services import scores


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

    @property
    def shown(self) -> "Whereabouts":
        """Less what changes no word on a page."""
        return self._replace(awaited=False)

    @property
    def table_title(self) -> str:
        return f"{round_title(*self.table[:2])} · {Table(number=self.table[2])}"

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
    rows = tournament.entrants.filter(user__in=users).values_list("pk", "user", "status", "checked_in", "place", played)
    told = {}
    for id, user, status, checked_in, place, has_played in rows:
        prospect = foregone[has_played] or outlook().of(id)
        turn = line().get(id) if status == EntryStatus.WAITING else None
        told[user] = Whereabouts(status, checked_in, has_played, prospect, place, turn)
    if latest and told and tournament.stage == Stage.RUNNING:
        _add_sittings(told, latest)
    return told


def _add_sittings(told: dict[int, Whereabouts], latest: Round) -> None:
    seat = Seat.objects.filter(match=OuterRef("table__match"), number=OuterRef("seat"))
    found = latest.sittings.filter(entrant__user__in=list(told)).annotate(arrived=Subquery(seat.values("arrived_at")))
    rows = found.values_list(
        "entrant__user",
        "table__number",
        "table__match",
        "table__match__status",
        "table__paused_at",
        "forfeit",
        "arrived",
    )
    for user, table, match, status, paused_at, forfeit, arrived in rows:
        if status in LIVE and not (forfeit or latest.closed_at):
            told[user] = told[user]._replace(
                match=match, table=(latest.number, latest.final, table), paused=bool(paused_at), awaited=not arrived
            )
        else:
            told[user] = told[user]._replace(bye=not (table or latest.closed_at), missed=bool(forfeit))
