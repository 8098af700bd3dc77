"""Reads what has been played, as the rulings left it, and hands it to the pure standings."""

import time
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache

from django.db.models import Count, Max

from matches.models import Seat
from matches.tournaments.formats import progress, standings
from matches.tournaments.formats.seating import Seating
from matches.tournaments.formats.standings import Competitor, Finish, RoundResult, RoundScore, Standing, TableResult
from matches.tournaments.models import Act, Entrant, EntryStatus, Format, Kind, Round, Sitting, Stage, Table, Tournament

CACHE_SECONDS = 30
RULINGS = (Kind.CORRECT, Kind.VOID)


@dataclass(frozen=True)
class Scores:
    scheme: standings.Scheme
    entrants: dict[int, Entrant]
    rounds: list[RoundResult]

    @cached_property
    def competitors(self) -> list[Competitor]:
        return [
            Competitor(
                id,
                entrant.lot,
                disqualified=entrant.status == EntryStatus.DISQUALIFIED,
                withdrawn=entrant.status == EntryStatus.WITHDRAWN,
                checked_in=entrant.status == EntryStatus.ENTERED and entrant.checked_in,
                suspended=not entrant.user.is_active,
            )
            for id, entrant in self.entrants.items()
        ]

    @cached_property
    def outlook(self) -> progress.Outlook:
        return progress.what_next(self.scheme, self.competitors, self.rounds, self.ranking)

    @cached_property
    def ranking(self) -> list[Standing]:
        return standings.rank(self.scheme, self.competitors, self.rounds)

    @cached_property
    def by_id(self) -> dict[int, Standing]:
        return {row.id: row for row in self.ranking}

    def line(self, entrant_id: int, round: int) -> RoundScore:
        return next(line for line in self.by_id[entrant_id].lines if line.round == round)

    @property
    def history(self) -> list[Seating]:
        """Who has met whom. Someone who never came has met nobody, except in a round robin, where it is a loss."""
        counts_forfeits = self.scheme.format == Format.ROUND_ROBIN
        return [
            Seating(
                tuple(
                    tuple(finish.player for finish in table.finishes if counts_forfeits or not finish.forfeit)
                    for table in round.tables
                ),
                round.byes,
            )
            for round in self.rounds
        ]


def load(tournament: Tournament) -> Scores:
    """The rounds that have started, in a constant number of queries."""
    rounds = list(tournament.drawn_rounds.exclude(started_at=None))
    sittings: dict[int, list[Sitting]] = defaultdict(list)
    byes: dict[int, list[int]] = defaultdict(list)
    seated = set()
    for sitting in Sitting.objects.filter(round__in=rounds):
        seated.add(sitting.entrant_id)
        if sitting.table_id:
            sittings[sitting.table_id].append(sitting)
        else:
            byes[sitting.round_id].append(sitting.entrant_id)
    acts = list(tournament.acts.filter(kind__in=[*RULINGS, Kind.DISQUALIFY, Kind.REINSTATE, Kind.FINISH]))
    results = _results(tournament, rounds, sittings, acts)
    entrants = {
        entrant.pk: entrant
        for entrant in tournament.entrants.select_related("user")
        if entrant.pk in seated
        or (entrant.status == EntryStatus.ENTERED and (entrant.checked_in or tournament.stage == Stage.UPCOMING))
    }
    played = [
        RoundResult(tuple(results[round.pk]), tuple(byes[round.pk]), round.final, _barred(round, acts))
        for round in rounds
    ]
    return Scores(tournament.scheme, entrants, played)


def _barred(round: Round, acts: list[Act]) -> frozenset[int]:
    before = (act for act in acts if round.started_at and act.at <= round.started_at)
    latest = {act.entrant_id: act.kind for act in before if act.entrant_id}
    return frozenset(id for id, kind in latest.items() if kind == Kind.DISQUALIFY)


def _relied_on_at(tournament: Tournament, rounds: list[Round], acts: list[Act]) -> dict[int, datetime | None]:
    """By round, when its results settled who went on: at the start of the round they fed, or at the finish."""
    if tournament.format != Format.KNOCKOUT:
        return {round.pk: rounds[-1].started_at for round in rounds[:-1] if rounds[-1].final}
    finishes = [act.at for act in acts if act.kind == Kind.FINISH and tournament.stage == Stage.FINISHED]
    moments = [*(round.started_at for round in rounds[1:]), max(finishes, default=None)]
    return {round.pk: moment for round, moment in zip(rounds, moments, strict=False)}


def _results(
    tournament: Tournament, rounds: list[Round], sittings: dict[int, list[Sitting]], acts: list[Act]
) -> dict[int, list[TableResult]]:
    tables = Table.objects.filter(round__in=rounds)
    # Read before the seats: a match that has ended here has its places there.
    heads = list(tables.values_list("pk", "round_id", "match_id", "match__ended_at", "match__voided_at"))
    seats = Seat.objects.filter(match__in=tables.values("match_id"))
    ends = {row[:2]: row[2:] for row in seats.values_list("match_id", "number", "place", "total", "rounds_won", "left")}
    rulings: dict[int | None, list[Act]] = defaultdict(list)
    for act in acts:
        if act.kind in RULINGS:
            rulings[act.table_id].append(act)
    relied_on_at = _relied_on_at(tournament, rounds, acts)
    results: dict[int, list[TableResult]] = defaultdict(list)
    for id, round_id, match, ended_at, voided_at in heads:
        finishes = []
        for sitting in sittings[id]:
            place, total, rounds_won, left = ends[match, sitting.seat]
            # Resigning a round of a race must not spare a player its cost.
            forfeit = bool(sitting.forfeit) or (left and tournament.format == Format.RACE)
            finishes.append(Finish(sitting.entrant_id, place or 0, total - sitting.carried, rounds_won, forfeit))
        state = "live" if not ended_at else "played" if finishes[0].place else "void"
        logged = TableResult(tuple(finishes), state, match)
        result = _ruled(logged, rulings[id], voided_at)
        if moment := relied_on_at.get(round_id):
            made = [act for act in rulings[id] if act.at <= moment]
            earlier = _ruled(logged, made, voided_at if voided_at and voided_at <= moment else None)
            result = result if earlier == result else replace(result, earlier=earlier)
        results[round_id].append(result)
    return results


def _ruled(result: TableResult, rulings: list[Act], voided_at: datetime | None) -> TableResult:
    if not rulings:
        return replace(result, state="void") if voided_at and result.state != "live" else result
    ruling = rulings[-1]
    if ruling.kind == Kind.VOID:
        return TableResult(result.finishes, "void", result.match)
    finishes = (
        Finish(finish.player, place or 0, cards, finish.rounds_won, forfeit=place is None)
        for finish, place, cards in zip(result.finishes, ruling.details["places"], ruling.details["cards"], strict=True)
    )
    return TableResult(tuple(finishes), "played", result.match)


def for_display(tournament: Tournament) -> Scores:
    """The same as `load`, shared by all who are watching until there is a new act or result."""
    tables = Table.objects.filter(round__tournament=tournament)
    ends = tables.aggregate(ended=Count("match__ended_at"), voided=Count("match__voided_at"))
    latest = tournament.acts.aggregate(at=Max("at"), count=Count("pk"))
    version = (tournament.stage, tournament.scheme, *ends.values(), *latest.values(), time.time() // CACHE_SECONDS)
    return _cached(tournament, version)


@lru_cache(maxsize=4)
def _cached(tournament: Tournament, version: tuple[object, ...]) -> Scores:
    return load(tournament)


def store_places(tournament: Tournament) -> None:
    """Copy a finished tournament's standings to its entrants, where profiles read them."""
    if tournament.stage == Stage.FINISHED:
        rows = load(tournament).ranking
        tournament.entrants.update(place=None, points=0)
        placed = [Entrant(pk=row.id, place=row.place, points=float(row.points)) for row in rows]
        Entrant.objects.bulk_update(placed, ["place", "points"], batch_size=200)
