"""What a round owes each table's match: its deal, the organisers' orders, no-shows' forfeits and the bell.

What is owed is always in the database, and each table gets it in a transaction of its own. So no match stays locked for
long, one that is locked holds up no other, and whoever comes next finishes what a crash left undone.
"""

import time
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.expressions import Combinable
from django.utils import timezone

from engine import Command
from matches import store
from matches.common import doorbell, server_time
from matches.common.errors import Refused
from matches.models import LIVE, Match, Seat, Status
from matches.service import arrivals, dealing, play
from matches.service.faults import set_aside
from matches.tournaments.models import Act, Kind, PendingOrder, Table, Tournament
from matches.tournaments.services import changes, entries

# A batch of moves holds a match for a few milliseconds. One that is held for longer is left to the timer.
RETRY_SECONDS = (0.01, 0.05, 0.2)


def send(act: Act, tables: Iterable[Table]) -> None:
    PendingOrder.objects.bulk_create(PendingOrder(table=table, act=act) for table in tables if table.match_id)


def later_by(stopped: timedelta | Combinable) -> dict[str, Any]:
    """The update that takes a pause or an outage off tables' clocks."""
    return {name: F(name) + stopped for name in ("bell_at", "no_show_at", "waiting_since")}


def _of_this_round(tournament: Tournament) -> QuerySet[Table]:
    return Table.objects.filter(round__tournament=tournament, round__closed_at=None, match__isnull=False)


def _absent_programs(match: Match | OuterRef) -> QuerySet[Seat]:
    return Seat.objects.filter(match=match, arrived_at=None, leaves_by="", user__in=arrivals.may_be_programs())


def note_deals(tournament: Tournament) -> None:
    """Start the time limit of tables that have been dealt since last time. The caller holds the lock."""
    dealt = _of_this_round(tournament).filter(waiting_since__isnull=False, match__head__gt=0)
    found = dealt.annotate(
        dealt_at=store.dealt_at(OuterRef("match")), program=Exists(_absent_programs(OuterRef("match")))
    )
    tables = list(found)
    for table in tables:
        _note_deal(table, server_time.as_datetime(table.dealt_at), table.program)
    Table.objects.bulk_update(tables, ["bell_at", "no_show_at", "waiting_since"])


def _note_deal(table: Table, dealt_at: datetime, program_to_come: bool) -> None:
    waited = max(timedelta(), min(dealt_at, table.paused_at or dealt_at) - (table.waiting_since or dealt_at))
    table.bell_at = table.bell_at and table.bell_at + waited
    if program_to_come and table.no_show_at:  # It may only now see that it has a match.
        table.no_show_at += waited
    table.waiting_since = None


def catch_up(tournament: Tournament) -> None:
    """For a request. Deadlines are left to the timer, which first makes up for any outage."""
    for pause in (0, *RETRY_SECONDS):
        time.sleep(pause)
        if do_what_is_due(tournament):
            break
    with changes.locked(tournament, even_if_finished=True):
        note_deals(tournament)


def do_what_is_due(tournament: Tournament, now: datetime | None = None) -> bool:
    """Deadlines count only if `now` is given. False if a match was locked, and so is still owed something."""
    undealt = Q(match__status=Status.OPEN)
    missed = Exists(Seat.objects.filter(arrivals.MISSED, match=OuterRef("match")))
    due = undealt & ((Q(match__due_at=None) & ~missed) | ~Q(match__wait_ends_at=F("no_show_at")))
    if now:
        due |= Q(no_show_at__lte=now, match__status__in=LIVE)
        due |= Q(bell_at__lte=now, waiting_since=None, match__status__in=[Status.RUNNING, Status.PAUSED])
        due |= Q(rung=True, match__status=Status.PAUSED)
    ordered = Exists(PendingOrder.objects.filter(table=OuterRef("pk")))
    tables = _of_this_round(tournament).filter(ordered | (due & Q(paused_at=None, match__fault="")))
    done = True
    for table_id, match_id in tables.values_list("pk", "match_id"):
        try:
            done &= _attend(tournament, table_id, now)
        except Exception as error:
            set_aside(match_id, error)
    return done


def _attend(tournament: Tournament, table_id: int, now: datetime | None) -> bool:
    with changes.locked(tournament, even_if_finished=True):
        free = Table.objects.select_related("match").select_for_update(no_key=True, skip_locked=True, of=["match"])
        table = free.filter(pk=table_id, match__isnull=False).first()
        if table is None or (match := table.match) is None:
            return False
        if orders := list(table.pending_orders.select_related("act")):
            for order in orders:
                _obey(tournament, table, match, order.act)
            table.pending_orders.all().delete()
        elif now and match.head and not table.paused_at and not table.waiting_since:
            _keep_deadlines(tournament, table, match, now)
        if match.status == Status.OPEN and not match.fault:
            _wait_or_deal(table, match, now)
        return True


def _submit(match: Match, command: Command) -> bool:
    """Whether the match took the command. It may have ended, or be in that state already."""
    try:
        play.submit_blocking(match.id, command)
    except Refused as refusal:
        if not refusal.rule:
            raise
        return False
    return True


def _obey(tournament: Tournament, table: Table, match: Match, act: Act) -> None:
    if match.fault:
        if act.kind == Kind.END:
            changes.record(tournament, act.by, Kind.VOID, act.reason, table=table)
        return
    if act.kind in (Kind.DEAL, Kind.END) and not match.head:
        dealing.deal(match, dealing.seats_of(match))
        doorbell.seating_changed(match.id)
    if act.kind == Kind.DISQUALIFY:
        seat = table.sittings.get(entrant=act.entrant_id).seat
        arrivals.excuse_absent(match.seats.filter(number=seat))
        if match.head:
            _submit(match, Command("disqualify", target=seat))
        else:
            arrivals.strike_off(match, seat, "disqualify")
    elif act.kind == Kind.ADD_TIME:
        _submit(match, Command("add_time", ms=act.details["minutes"] * 60_000))
    elif act.kind != Kind.DEAL and match.head:
        _submit(match, Command(act.kind))


def _wait_or_deal(table: Table, match: Match, now: datetime | None) -> None:
    wanted = (table.no_show_at, table.paused_at is not None)
    if changed := (match.wait_ends_at, match.on_hold) != wanted:
        match.wait_ends_at, match.on_hold = wanted
        match.save(update_fields=["wait_ends_at", "on_hold"])
    seats = dealing.seats_of(match)
    if now and table.no_show_at and table.no_show_at <= now and not table.paused_at:
        dealing.deal(match, seats)
        programs = list(_absent_programs(match).values_list("number", flat=True))
        _note_deal(table, timezone.now(), bool(programs))
        # With nobody here, a program must not win by the others' forfeits before it has come itself.
        if not programs or any(seat.arrived_at for seat in seats):
            _forfeit_no_shows(table, match, spared=programs)
        table.save()
    else:
        arrivals.move_on(match, seats)
    if changed or match.head:
        doorbell.seating_changed(match.id)


def _keep_deadlines(tournament: Tournament, table: Table, match: Match, now: datetime) -> None:
    if table.no_show_at and table.no_show_at <= now:
        _forfeit_no_shows(table, match)
    if table.bell_at and table.bell_at <= now:
        if _submit(match, Command("bell")):
            changes.record(tournament, None, Kind.BELL, table=table)
        table.bell_at, table.rung = None, True
    # With everyone away, the round of cards in hand would never be finished.
    if table.rung and match.status == Status.PAUSED and play.state_of(match.id).paused == "absence":
        _forfeit_no_shows(table, match)
        if _submit(match, Command("end")):
            changes.record(tournament, None, Kind.END, table=table)
    table.save()


def _forfeit_no_shows(table: Table, match: Match, spared: list[int] | None = None) -> None:
    unarrived = match.seats.filter(arrived_at=None).exclude(leaves_by="resign").values_list("number", flat=True)
    absent = set(unarrived) - set(spared or ())
    arrivals.excuse_absent(match.seats.filter(number__in=absent))
    if absent and absent >= set(play.state_of(match.id).staying):
        _submit(match, Command("end"))  # Or the last to be struck off would win the match.
    for sitting in table.sittings.filter(seat__in=absent, forfeit="").select_related("entrant"):
        _submit(match, Command("no_show", target=sitting.seat))
        entries.note_no_show(sitting, None)
    if not spared:
        table.no_show_at = None
