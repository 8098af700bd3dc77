"""Standings and tie-breaks: a pure function of the results, as the organisers' rulings left them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise

from matches.tournaments.formats.points import award

SWISS, KNOCKOUT, ROUND_ROBIN, RACE = "swiss", "knockout", "round_robin", "race"

# What orders the players, first to last. Each names an attribute of Standing, on which more is better.
CRITERIA = {
    SWISS: ("final", "points", "opposition", "wins", "cards", "lot"),
    ROUND_ROBIN: ("points", "head_to_head", "wins", "cards", "lot"),
    KNOCKOUT: ("reached", "last_place", "cards", "rounds_won", "lot"),
    RACE: ("points", "rounds_won", "opposition", "lot"),
}
# Whoever qualifies for a knockout round and doesn't play it ranks below every place at its tables.
STAYED_AWAY = -99


@dataclass(frozen=True)
class Scheme:
    format: str
    points: tuple[Fraction, ...]
    advance: int = 1


@dataclass(frozen=True)
class Competitor:
    id: int
    lot: int
    disqualified: bool = False


@dataclass(frozen=True)
class Finish:
    """How one player did at one table. `cards` is the card points gained there."""

    player: int
    place: int = 0
    cards: int = 0
    rounds_won: int = 0
    forfeit: bool = False


@dataclass(frozen=True)
class TableResult:
    """A table that is `live`, `played`, or `void` (which covers abandoned). Only a played one has places."""

    finishes: tuple[Finish, ...]
    state: str = "played"
    match: str = ""


@dataclass(frozen=True)
class RoundResult:
    tables: tuple[TableResult, ...]
    byes: tuple[int, ...] = ()
    final: bool = False

    @property
    def players(self) -> list[int]:
        return [*self.byes, *(finish.player for table in self.tables for finish in table.finishes)]


@dataclass(frozen=True)
class RoundScore:
    """One round of one player's score. `kind` is a table's state, `forfeit`, `bye` or `missed`."""

    round: int
    kind: str
    points: Fraction = Fraction()
    place: int = 0
    seats: int = 0
    cards: int = 0
    match: str = ""
    final: bool = False


@dataclass
class Standing:
    id: int
    lot: int
    eligible: bool
    place: int = 0
    points: Fraction = Fraction()
    wins: int = 0
    cards: int = 0
    rounds_won: int = 0
    lines: list[RoundScore] = field(default_factory=list)
    # Each opponent faced, with the points that this player took from that table.
    opponents: list[tuple[int, Fraction]] = field(default_factory=list)
    opposition: Fraction = Fraction()
    head_to_head: Fraction = Fraction()
    finalist: bool = False
    final_place: int = 0
    # In a knockout: the last round played or qualified for, and minus the place that ended the run.
    reached: int = 0
    last_place: int = 0
    # The first criterion on which the player above is ahead.
    behind_on: str = ""

    @property
    def final(self) -> tuple[bool, int]:
        return self.finalist, -self.final_place


def rank(scheme: Scheme, competitors: Iterable[Competitor], rounds: Sequence[RoundResult]) -> list[Standing]:
    """Everyone in order, each with a place of their own. The disqualified come last."""
    rows = _tally(scheme, competitors, rounds)
    for row in rows.values():
        if row.opponents:
            row.opposition = sum((rows[id].points for id, _ in row.opponents), Fraction()) / len(row.opponents)
            row.head_to_head = sum((won for id, won in row.opponents if rows[id].points == row.points), Fraction())
    criteria = ("eligible", *CRITERIA[scheme.format])
    order = sorted(rows.values(), key=lambda row: [*(getattr(row, name) for name in criteria), -row.id], reverse=True)
    for place, row in enumerate(order, 1):
        row.place = place
    for above, row in pairwise(order):
        row.behind_on = next((name for name in criteria if getattr(above, name) != getattr(row, name)), "lot")
    return order


def survivors(scheme: Scheme, competitors: Iterable[Competitor], rounds: Sequence[RoundResult]) -> list[int]:
    """Who comes through the last round of a knockout, in bracket order."""
    rows = _tally(scheme, competitors, rounds)
    return [id for id in rounds[-1].players if rows[id].reached > len(rounds)]


def _tally(scheme: Scheme, competitors: Iterable[Competitor], rounds: Sequence[RoundResult]) -> dict[int, Standing]:
    rows = {each.id: Standing(each.id, each.lot, not each.disqualified) for each in competitors}
    bye = scheme.points[0] if scheme.format in (SWISS, KNOCKOUT) else Fraction()
    for number, round in enumerate(rounds, 1):
        decider = round.final and scheme.format == SWISS
        lines = {id: RoundScore(number, "bye", bye) for id in round.byes}
        for table in round.tables:
            for finish, line in zip(table.finishes, _lines(scheme, number, table, decider), strict=True):
                lines[finish.player] = line
                _count(rows[finish.player], finish, line, table)
        # Where hands count against their holders, a round not played must cost as much as the worst one played.
        worst = min([Fraction(), *(line.points for line in lines.values())])
        for row in rows.values():
            line = lines.get(row.id) or RoundScore(number, "missed")
            if worst and line.kind in ("missed", "forfeit"):
                line = replace(line, points=worst)
            if not decider or row.id in lines:
                row.lines.append(line)
                row.points += line.points
        if scheme.format == KNOCKOUT:
            _cut(scheme, number, round, rows, {id for later in rounds[number:] for id in later.players})
    return rows


def _lines(scheme: Scheme, number: int, table: TableResult, decider: bool) -> list[RoundScore]:
    seats = len(table.finishes)
    if table.state != "played":
        return [RoundScore(number, table.state, seats=seats, match=table.match, final=decider)] * seats
    places = [seats + 1 if finish.forfeit else finish.place for finish in table.finishes]
    lines = []
    for finish, place, points in zip(table.finishes, places, award(scheme.points, places), strict=True):
        if scheme.format == RACE:
            points = Fraction(finish.cards)
        elif finish.forfeit or decider:
            points = Fraction()
        kind = "forfeit" if finish.forfeit else "played"
        shown = 1 + sum(other < place for other in places)
        lines.append(RoundScore(number, kind, points, shown, seats, finish.cards, table.match, decider))
    return lines


def _count(row: Standing, finish: Finish, line: RoundScore, table: TableResult) -> None:
    if line.final:
        row.finalist, row.final_place = True, line.place
    elif table.state == "played":
        row.cards += finish.cards
        row.rounds_won += finish.rounds_won
        if not finish.forfeit:
            row.wins += line.place == 1
            others = [other for other in table.finishes if other is not finish and not other.forfeit]
            row.opponents += [(other.player, line.points) for other in others]


def _cut(scheme: Scheme, number: int, round: RoundResult, rows: dict[int, Standing], played_on: set[int]) -> None:
    """Send the top of each table on. A short table still loses a player, and a void one is played again.

    A disqualified player's place goes to the next, unless they had already `played_on` from it.
    """
    for row in rows.values():
        if row.reached == number:
            row.last_place = STAYED_AWAY
    for id in round.byes:
        rows[id].reached, rows[id].last_place = number + 1, 0
    for table in round.tables:
        for finish in table.finishes:
            row = rows[finish.player]
            row.reached, row.last_place = number, -row.lines[-1].place
        stayed = [rows[each.player] for each in table.finishes if not each.forfeit]
        through = [row for row in stayed if row.eligible or row.id in played_on]
        if table.state == "played":
            through.sort(key=lambda row: (row.last_place, row.cards, row.rounds_won, row.lot), reverse=True)
            through = [] if round.final else through[: min(scheme.advance, len(table.finishes) - 1)]
        for row in through if table.state != "live" else []:
            row.reached, row.last_place = number + 1, 0
