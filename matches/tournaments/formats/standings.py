"""Standings and tie-breaks: a pure function of the results, as the organisers' rulings left them."""

from collections.abc import Container, Iterable, Sequence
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
WITHDREW = -100
# Raised when a rule of the standings changes. A finished tournament keeps the revision that it ended under.
# 2: in a round robin, whoever leaves gives walkovers, as a no-show does.
REVISION = 2


@dataclass(frozen=True)
class Scheme:
    format: str
    points: tuple[Fraction, ...]
    advance: int = 1
    table_size: int = 4
    rounds: int = 3
    final_size: int = 0
    target: int = 500
    revision: int = REVISION


@dataclass(frozen=True)
class Competitor:
    id: int
    lot: int
    disqualified: bool = False
    withdrawn: bool = False
    checked_in: bool = True
    suspended: bool = False

    @property
    def present(self) -> bool:
        """Whether they can be seated. A suspension moves nobody in the standings."""
        return self.checked_in and not self.suspended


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
    # The result by which players were sent on from here, if it has been overruled since.
    earlier: "TableResult | None" = None


@dataclass(frozen=True)
class RoundResult:
    tables: tuple[TableResult, ...]
    byes: tuple[int, ...] = ()
    final: bool = False
    # Who stood disqualified when the round started.
    barred: frozenset[int] = frozenset()

    @property
    def live(self) -> bool:
        return any(table.state == "live" for table in self.tables)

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
    withdrawn: bool = False
    checked_in: bool = True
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
    # In a knockout: whether they hold a place in a round yet to start, and the first round that they were seated in, or
    # left out of, against the results as they now stand.
    through: bool = False
    misplaced_in: int = 0
    # In a round robin: everyone whom they have been seated with, and the absentees whom they beat without that.
    drawn_with: set[int] = field(default_factory=set)
    walkovers: list[int] = field(default_factory=list)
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


def _tally(scheme: Scheme, competitors: Iterable[Competitor], rounds: Sequence[RoundResult]) -> dict[int, Standing]:
    rows = {c.id: Standing(c.id, c.lot, not c.disqualified, c.withdrawn, c.checked_in) for c in competitors}
    bye = scheme.points[0] if scheme.format in (SWISS, KNOCKOUT) else Fraction()
    for number, round in enumerate(rounds, 1):
        decider = round.final and scheme.format == SWISS
        lines = {id: RoundScore(number, "bye", bye) for id in round.byes}
        for table in round.tables:
            players = (finish.player for finish in table.finishes)
            lines.update(zip(players, _lines(scheme, number, table, decider), strict=True))
        if scheme.format == KNOCKOUT:
            _cut(scheme, number, rounds, rows, lines)
        for row in rows.values() if decider else ():
            row.finalist, row.final_place = False, 0  # A final that is played again replaces the first.
        for table in round.tables:
            for finish in table.finishes:
                _count(rows[finish.player], finish, lines[finish.player], table)
        # Where hands count against their holders, a round not played must cost as much as the worst one played.
        worst = min([Fraction(), *(line.points for line in lines.values())])
        for row in rows.values():
            line = lines.get(row.id) or RoundScore(number, "missed")
            if worst and line.kind in ("missed", "forfeit"):
                line = replace(line, points=worst)
            if not decider or row.id in lines:
                row.lines.append(line)
                row.points += line.points
    if scheme.format == ROUND_ROBIN:
        _give_walkovers(scheme, rounds, rows)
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
        gave_up = table.state == "void" and (row.withdrawn or finish.forfeit)
        row.finalist, row.final_place = not gave_up, line.place
    elif table.state == "played":
        row.cards += finish.cards
        row.rounds_won += finish.rounds_won
        if not finish.forfeit:
            row.wins += line.place == 1
            others = [other for other in table.finishes if other is not finish and not other.forfeit]
            row.opponents += [(other.player, line.points) for other in others]


def _give_walkovers(scheme: Scheme, rounds: Sequence[RoundResult], rows: dict[int, Standing]) -> None:
    """Whoever has dropped out of a round robin loses to all who outlasted them unmet. Coming back undoes it."""
    last_came, no_shows = dict.fromkeys(rows, 0), set()
    for number, round in enumerate(rounds, 1):
        last_came |= dict.fromkeys(round.byes, number)
        for table in round.tables:
            for finish in table.finishes:
                rows[finish.player].drawn_with |= {other.player for other in table.finishes if other is not finish}
                if finish.forfeit:
                    no_shows.add(finish.player)
                else:
                    last_came[finish.player] = number
    for gone in rows.values():
        if gone.checked_in or not gone.drawn_with or (scheme.revision < 2 and gone.id not in no_shows):
            continue
        for row in rows.values():
            if row.id not in gone.drawn_with and (row.checked_in or last_came[row.id] > last_came[gone.id]):
                row.walkovers.append(gone.id)
                row.points += scheme.points[0]
                row.wins += 1


def _cut(
    scheme: Scheme, number: int, rounds: Sequence[RoundResult], rows: dict[int, Standing], lines: dict[int, RoundScore]
) -> None:
    """Work out how far a knockout's round took each of its players, before their card points from it are counted."""
    round = rounds[number - 1]
    for id, line in lines.items():
        rows[id].reached, rows[id].last_place = number, -line.place
    if number < len(rounds):
        _follow_on(scheme, number, round, rounds[number], rows)
        return
    barred = {row.id for row in rows.values() if not row.eligible}
    for id in round.byes:
        rows[id].through = True
        _qualify(rows[id], number + 1)
    for table in round.tables:
        due = _sent_on(scheme, round, table, rows, barred)
        if table.state == "void" and table.earlier and not round.final:
            due &= _sent_on(scheme, round, table.earlier, rows, barred)  # Voided after the finish: nobody plays on.
        for finish in table.finishes:
            row = rows[finish.player]
            if row.id in due:
                row.through = True
                _qualify(row, number if round.final else number + 1)
            elif round.final and table.state == "void":
                row.last_place = -len(table.finishes)


def _follow_on(
    scheme: Scheme, number: int, round: RoundResult, following: RoundResult, rows: dict[int, Standing]
) -> None:
    """The next round has started, so a ruling since then sends nobody on to it. It can only show up a mismatch.

    A disqualified player's place goes to the next, unless that round had started.
    """
    went = set(following.players)
    barred = {id for id in following.barred if id in rows and not rows[id].eligible}
    stayed_away = set(round.byes) - went
    for table in round.tables:
        due = _sent_on(scheme, round, table, rows, barred)
        called = _sent_on(scheme, round, table.earlier or table, rows, following.barred)
        seated = went & {finish.player for finish in table.finishes}
        excused = (due & called) - seated if seated <= called else set()
        stayed_away |= excused
        for id in (due ^ seated) - excused:
            rows[id].misplaced_in = rows[id].misplaced_in or number + 1
    for id in stayed_away:
        rows[id].reached, rows[id].last_place = number + 1, WITHDREW if rows[id].withdrawn else STAYED_AWAY


def _qualify(row: Standing, number: int) -> None:
    row.reached, row.last_place = number, WITHDREW if row.withdrawn else 0 if row.checked_in else STAYED_AWAY


def _sent_on(
    scheme: Scheme, round: RoundResult, table: TableResult, rows: dict[int, Standing], barred: Container[int]
) -> set[int]:
    """The top of a table. A short one still loses a player, and a void one is played again."""
    stayed = [each for each in table.finishes if not each.forfeit and each.player not in barred]
    if table.state == "void":
        return {each.player for each in stayed}
    if table.state == "live" or round.final:
        return set()

    def merit(finish: Finish) -> tuple[int, ...]:
        row = rows[finish.player]
        return -finish.place, row.cards + finish.cards, row.rounds_won + finish.rounds_won, row.lot

    best = sorted(stayed, key=merit, reverse=True)[: min(scheme.advance, len(table.finishes) - 1)]
    return {each.player for each in best}
