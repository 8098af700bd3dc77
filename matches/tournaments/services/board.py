"""A round's tables as people see them: who sits where, the scores, the clock, and who is missing."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from engine import State
from matches.models import Seat
from matches.service import arrivals, play
from matches.tournaments.formats.standings import RoundScore
from matches.tournaments.models import Act, Entrant, Format, Kind, Round, Sitting, Table
from matches.tournaments.services.scores import Scores


@dataclass(frozen=True)
class ShownPlayer:
    entrant: Entrant
    total: int | None = None
    line: RoundScore | None = None
    # Why the player is not playing, if they aren't.
    absence: str = ""
    through: bool = False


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
    sittings = Prefetch("sittings", Sitting.objects.select_related("entrant__user"))
    rulings = Prefetch("acts", Act.objects.filter(kind__in=[Kind.CORRECT, Kind.VOID]))
    return round.tables.select_related("match").prefetch_related(sittings, rulings, "match__seats")


def byes_of(round: Round) -> list[Entrant]:
    return [sitting.entrant for sitting in round.sittings.filter(table=None).select_related("entrant__user")]


def cards(tables: Iterable[Table], so_far: Scores) -> list[ShownTable]:
    return [_card(table, so_far) for table in tables]


def _card(table: Table, so_far: Scores) -> ShownTable:
    sittings, number = list(table.sittings.all()), table.round.number
    if table.match is None or number > len(so_far.rounds):
        return ShownTable(table, "draft", [ShownPlayer(sitting.entrant) for sitting in sittings])
    result = so_far.rounds[number - 1].tables[table.number - 1]
    if result.state == "live" and table.match.fault:
        return ShownTable(table, "paused", [ShownPlayer(sitting.entrant) for sitting in sittings])
    if result.state == "live" and not table.match.head:
        seats = list(table.match.seats.all())
        chairs = [
            ShownPlayer(each.entrant, each.carried, absence=_absence(each, seats[each.seat])) for each in sittings
        ]
        missed = any(map(arrivals.is_missed, seats))
        return ShownTable(table, "paused" if table.paused_at else "waiting", chairs, awaited=missed)
    if result.state == "live":
        state, seats = play.state_of(table.match.pk), list(table.match.seats.all())
        chairs = [
            ShownPlayer(each.entrant, state.totals[each.seat], absence=_absence(each, seats[each.seat], state))
            for each in sittings
        ]
        awaited = bool(table.no_show_at) and any(seat.arrived_at is None for seat in seats)
        return ShownTable(table, "paused" if state.paused else "running", chairs, awaited=awaited)
    chairs = []
    for sitting in sittings:
        line = so_far.line(sitting.entrant_id, number)
        absence = (sitting.get_forfeit_display() or _("Forfeit")) if line.kind == "forfeit" else ""
        through = so_far.scheme.format == Format.KNOCKOUT and so_far.by_id[sitting.entrant_id].reached > number
        total = None if line.kind == "void" else sitting.carried + line.cards
        chairs.append(ShownPlayer(sitting.entrant, total, line, absence, through))
    chairs.sort(key=lambda chair: (chair.line.place if chair.line else 0, not chair.through))
    ruling = max(table.acts.all(), key=lambda act: act.pk, default=None)
    abandoned = table.match.status == "abandoned" and not ruling
    return ShownTable(table, "abandoned" if abandoned else result.state, chairs, ruling)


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
