"""A round's tables as people see them: who sits where, the scores, the clock, and who is missing."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from engine import State
from matches.models import Match, Seat
from matches.service import arrivals, play
from matches.tournaments.formats.standings import RoundScore
from matches.tournaments.models import Act, Entrant, Format, Kind, Round, Sitting, Table
from matches.tournaments.services.scores import RULINGS, Scores


@dataclass(frozen=True)
class ShownPlayer:
    """Or a pair."""

    entrant: Entrant
    total: int | None = None
    line: RoundScore | None = None
    # Why the player is not playing, if they aren't.
    absence: str = ""
    through: bool = False
    # With real cards, where to sit.
    seats: tuple[int, ...] = ()


@dataclass(frozen=True)
class ShownTable:
    """`state` is draft, waiting, running, paused, played, void or abandoned."""

    table: Table
    state: str
    chairs: list[ShownPlayer]
    ruling: Act | None = None
    awaited: bool = False

    @property
    def live(self) -> bool:
        return self.state in ("waiting", "running", "paused")

    @property
    def bell_at(self) -> datetime | None:
        """The time limit runs from the deal."""
        return self.table.bell_at if self.live and not self.table.waiting_since else None

    @property
    def undealt(self) -> bool:
        return self.live and self.table.match is not None and not self.table.match.head


def tables_of(round: Round) -> QuerySet[Table]:
    sittings = Prefetch("sittings", Sitting.objects.select_related("entrant__user", "entrant__partner__user"))
    rulings = Prefetch("acts", Act.objects.filter(kind__in=RULINGS))
    tables = round.tables.select_related("match", "scorepad")
    return tables.prefetch_related(sittings, rulings, "match__seats", "scorepad__seats")


def byes_of(round: Round) -> list[Entrant]:
    byes = round.sittings.filter(table=None, seat=0).select_related("entrant__user", "entrant__partner__user")
    return [sitting.entrant for sitting in byes]


def cards(tables: Iterable[Table], so_far: Scores) -> list[ShownTable]:
    return [_card(table, so_far) for table in tables]


def _card(table: Table, so_far: Scores) -> ShownTable:
    sides, number = table.round.tournament.by_side(table.sittings.all()), table.round.number
    if number > len(so_far.rounds) or not table.round.started_at:
        return ShownTable(table, "draft", [ShownPlayer(side[0].entrant) for side in sides])
    state = so_far.rounds[number - 1].tables[table.number - 1].state
    if state != "live":
        return _ended(table, sides, so_far, state)
    return _online(table, table.match, sides) if table.match else _with_real_cards(table, sides)


def _online(table: Table, match: Match, sides: list[list[Sitting]]) -> ShownTable:
    if match.fault:
        return ShownTable(table, "paused", [ShownPlayer(side[0].entrant) for side in sides])
    state, seats = play.state_of(match.pk) if match.head else None, list(match.seats.all())
    chairs = []
    for side in sides:
        staying = min(side, key=lambda each: bool(state and each.seat in state.left))
        total = state.totals[staying.seat] if state else staying.carried
        absences = [(each, _absence(each, seats[each.seat], state)) for each in side]
        chairs.append(ShownPlayer(side[0].entrant, total, absence=_of_side(absences)))
    if not state:
        missed = any(map(arrivals.is_missed, seats))
        return ShownTable(table, "paused" if table.paused_at else "waiting", chairs, awaited=missed)
    awaited = bool(table.no_show_at) and any(seat.arrived_at is None for seat in seats)
    return ShownTable(table, "paused" if state.paused else "running", chairs, awaited=awaited)


def _with_real_cards(table: Table, sides: list[list[Sitting]]) -> ShownTable:
    seats = table.scorepad.seats.all() if table.scorepad else ()
    totals: dict[int | None, int] = {seat.number: seat.total for seat in seats}
    chairs = [
        ShownPlayer(
            side[0].entrant,
            totals.get(side[0].pad_seat, side[0].carried or None),
            absence=side[0].get_forfeit_display(),
            seats=tuple(each.seat + 1 for each in side),
        )
        for side in sides
    ]
    return ShownTable(table, "paused" if table.paused_at else "running", chairs)


def _ended(table: Table, sides: list[list[Sitting]], so_far: Scores, state: str) -> ShownTable:
    chairs, number = [], table.round.number
    for sitting, *_partners in sides:
        line = so_far.line(sitting.entrant_id, number)
        absence = (sitting.get_forfeit_display() or _("Forfeit")) if line.kind == "forfeit" else ""
        through = so_far.scheme.format == Format.KNOCKOUT and so_far.by_id[sitting.entrant_id].reached > number
        total = None if line.kind == "void" else sitting.carried + line.cards
        chairs.append(ShownPlayer(sitting.entrant, total, line, absence, through))
    chairs.sort(key=lambda chair: (chair.line.place if chair.line else 0, not chair.through))
    latest = max(table.acts.all(), key=lambda act: act.pk, default=None)
    ruling = latest if latest and latest.kind != Kind.RESULT else None
    abandoned = table.match is not None and table.match.status == "abandoned" and not ruling
    return ShownTable(table, "abandoned" if abandoned else state, chairs, ruling)


def _of_side(absences: list[tuple[Sitting, str]]) -> str:
    """A partner is named where the two differ."""
    if len({why for _sitting, why in absences}) == 1:
        return absences[0][1]
    return " · ".join(f"{sitting.entrant.name}: {why}" for sitting, why in absences if why)


def _absence(sitting: Sitting, seat: Seat, state: State | None = None) -> str:
    if sitting.forfeit:
        return sitting.get_forfeit_display()
    if seat.leaves_by or (state and sitting.seat in state.left):
        return _("Left the table")
    if seat.arrived_at is None:
        return _("Not here yet")
    if state and state.away[sitting.seat]:
        return _("Away")
    return _("Offline") if seat.online_until and seat.online_until < timezone.now() else ""
