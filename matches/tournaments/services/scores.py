"""Reads what has been played, as the rulings left it, and hands it to the pure standings."""

import time
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache

from django.db.models import Count, F, Max

from matches.models import Seat
from matches.tournaments.formats import progress, standings
from matches.tournaments.formats.seating import Seating
from matches.tournaments.formats.standings import Competitor, Finish, RoundResult, RoundScore, Standing, TableResult
from matches.tournaments.models import Act, Entrant, EntryStatus, Format, Kind, Round, Sitting, Stage, Table, Tournament

CACHE_SECONDS = 30
RULINGS = (Kind.RESULT, Kind.CORRECT, Kind.VOID)


@dataclass(frozen=True)
class Scores:
    """All by `Entrant.side`, so a pair is one competitor."""

    scheme: standings.Scheme
    entrants: dict[int, Entrant]
    rounds: list[RoundResult]

    @cached_property
    def competitors(self) -> list[Competitor]:
        return [
            Competitor(
                id,
                entrant.lot,
                disqualified=entrant.side_status == EntryStatus.DISQUALIFIED,
                withdrawn=entrant.side_status == EntryStatus.WITHDRAWN,
                checked_in=all(each.is_here for each in entrant.members),
                suspended=not all(each.user.is_active for each in entrant.members),
            )
            for id, entrant in self.entrants.items()
        ]

    @cached_property
    def outlook(self) -> progress.Outlook:
        return progress.what_next(self.scheme, self.competitors, self.rounds, self.ranking)

    @property
    def missing(self) -> list[Entrant]:
        """Who has earned a place in the next round, and is not here to take it."""
        sides = (self.entrants[id].members for id in self.outlook.missing)
        return [each for members in sides for each in members if not (each.is_here and each.user.is_active)]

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
        elif not sitting.seat:
            byes[sitting.round_id].append(sitting.entrant_id)
    acts = list(tournament.acts.filter(kind__in=[*RULINGS, Kind.DISQUALIFY, Kind.REINSTATE, Kind.FINISH]))
    results = _results(tournament, rounds, sittings, acts)
    everyone = tournament.entrants.select_related("user")
    if tournament.in_pairs:
        everyone = everyone.filter(partner__gt=F("pk")).select_related("partner__user")
    entrants = {each.pk: each for each in everyone if each.pk in seated or _is_listed(tournament, each)}
    played = [
        RoundResult(tuple(results[round.pk]), tuple(byes[round.pk]), round.final, _barred(round, acts))
        for round in rounds
    ]
    return Scores(tournament.scheme, entrants, played)


def _is_listed(tournament: Tournament, entrant: Entrant) -> bool:
    if tournament.stage == Stage.UPCOMING:
        return entrant.side_status == EntryStatus.ENTERED
    return all(each.is_here for each in entrant.members)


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
    heads = list(tables.values_list("pk", "round_id", "match_id", "match__ended_at", "match__voided_at", "in_play"))
    seats = Seat.objects.filter(match__in=tables.values("match_id"))
    ends = {row[:2]: row[2:] for row in seats.values_list("match_id", "number", "place", "total", "rounds_won", "left")}
    rulings: dict[int | None, list[Act]] = defaultdict(list)
    for act in acts:
        if act.kind in RULINGS:
            rulings[act.table_id].append(act)
    relied_on_at = _relied_on_at(tournament, rounds, acts)
    results: dict[int, list[TableResult]] = defaultdict(list)
    for id, round_id, match, ended_at, voided_at, in_play in heads:
        finishes = [
            _together([_finish(tournament, each, ends.get((match, each.seat))) for each in side])
            for side in tournament.by_side(sittings[id])
        ]
        state = "live" if not ended_at else "played" if finishes[0].place else "void"
        logged = TableResult(tuple(finishes), state, match or "")
        if in_play:  # A scorepad may have taken back the result that it handed in.
            rulings[id] = []
        result = _ruled(logged, rulings[id], voided_at)
        if moment := relied_on_at.get(round_id):
            made = [act for act in rulings[id] if act.at <= moment]
            earlier = _ruled(logged, made, voided_at if voided_at and voided_at <= moment else None)
            result = result if earlier == result else replace(result, earlier=earlier)
        results[round_id].append(result)
    return results


def _finish(tournament: Tournament, sitting: Sitting, end: tuple[int | None, int, int, bool] | None) -> Finish:
    place, total, rounds_won, left = end or (0, sitting.carried, 0, False)
    # Resigning a round of a race must not spare a player its cost.
    forfeit = bool(sitting.forfeit) or (left and tournament.format == Format.RACE)
    return Finish(sitting.entrant_id, place or 0, total - sitting.carried, rounds_won, forfeit)


def _together(partners: list[Finish]) -> Finish:
    """Whoever stayed played on for the pair."""
    best = min(partners, key=lambda each: (each.forfeit, each.place))
    return replace(best, player=partners[0].player)


def _ruled(result: TableResult, rulings: list[Act], voided_at: datetime | None) -> TableResult:
    if not rulings:
        return replace(result, state="void") if voided_at and result.state != "live" else result
    ruling = rulings[-1]
    if ruling.kind == Kind.VOID:
        return TableResult(result.finishes, "void", result.match)
    # A correction leaves the rounds of cards as they were won, with real cards as online.
    handed_in = next((act for act in reversed(rulings) if act.kind == Kind.RESULT), ruling)
    won = handed_in.details.get("rounds_won") or [finish.rounds_won for finish in result.finishes]
    rows = zip(result.finishes, ruling.details["places"], ruling.details["cards"], won, strict=True)
    finishes = (
        Finish(each.player, place or 0, cards, outs, forfeit=place is None) for each, place, cards, outs in rows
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
        so_far = load(tournament)
        tournament.entrants.update(place=None, points=0)
        placed = [
            Entrant(pk=each.pk, place=row.place, points=float(row.points))
            for row in so_far.ranking
            for each in so_far.entrants[row.id].members
        ]
        Entrant.objects.bulk_update(placed, ["place", "points"], batch_size=200)
