"""What happens by itself: no-shows forfeit, the bell rings, rounds close and the next ones start."""

import logging
from datetime import datetime, timedelta

from django.utils import timezone

from engine import Command
from matches.models import Pulse, Seat
from matches.service import play
from matches.service.sweep import SILENCE_MS
from matches.tournaments.models import Forfeit, Kind, Round, Stage, Table, Tournament
from matches.tournaments.services import changes, draw, entries, rounds, rulings, scores

logger = logging.getLogger(__name__)

# The clock is looked at every second or two, so a gap this long means that the service was down.
OUTAGE = timedelta(seconds=20)


def tick_all() -> None:
    silent_since = timezone.now().timestamp() * 1000 - SILENCE_MS
    if Pulse.objects.filter(served_at__range=(1, silent_since)).exists():
        return  # No web process is alive, so nobody can reach their table. The next tick gives the time back.
    running = Tournament.objects.filter(stage=Stage.RUNNING)
    playing = running.filter(drawn_rounds__started_at__isnull=False, drawn_rounds__closed_at=None)
    for tournament in playing.union(running.filter(auto_advance=True)):
        try:
            tick(tournament)
        except Exception:
            logger.exception("The clock of tournament %s failed.", tournament.pk)


def tick(tournament: Tournament) -> None:
    """Safe to call at any time, from any number of processes."""
    with changes.locked(tournament, even_if_finished=True):
        round = tournament.drawn_rounds.last()
        if tournament.stage != Stage.RUNNING or round is None or round.started_at is None:
            return
        now = timezone.now()
        if round.closed_at is None:
            _watch(tournament, round, now)
        elif tournament.auto_advance and now >= round.closed_at + timedelta(seconds=tournament.break_seconds):
            _advance(tournament)


def _watch(tournament: Tournament, round: Round, now: datetime) -> None:
    tables = list(rounds.live_tables(tournament).filter(paused_at=None, match__head__gt=0).select_related("match"))
    last = round.ticked_at or now
    if tables and (now - last > OUTAGE or Pulse.objects.filter(recovered_at__gt=last.timestamp() * 1000).exists()):
        _give_back(tournament, tables, now - last, now)
    for table in tables:
        if table.no_show_at and table.no_show_at <= now:
            _forfeit_no_shows(tournament, table)
        if table.bell_at and table.bell_at <= now:
            _ring(tournament, table)
        if table.rung and table.match and table.match.status == "paused":
            _end_if_deserted(tournament, table)
    Round.objects.filter(pk=round.pk).update(ticked_at=timezone.now())
    if not rounds.live_tables(tournament).exists():
        rounds.close_round(tournament)


def _give_back(tournament: Tournament, tables: list[Table], lost: timedelta, now: datetime) -> None:
    for table in tables:
        rulings.postpone(table, lost)
        if table.no_show_at:
            table.no_show_at = max(table.no_show_at, now + timedelta(seconds=tournament.no_show_seconds))
        table.save()
    if lost > OUTAGE:
        changes.record(tournament, None, Kind.OUTAGE, seconds=int(lost.total_seconds()))


def _forfeit_no_shows(tournament: Tournament, table: Table) -> None:
    absent = Seat.objects.filter(match=table.match, arrived_at=None).values("number")
    if absent.count() == table.sittings.count():
        rulings.send_to_table(table, Command("end"))  # Or the last to be struck off would win the match.
    for sitting in table.sittings.filter(seat__in=absent, forfeit="").select_related("entrant"):
        rulings.send_to_table(table, Command("no_show", target=sitting.seat))
        sitting.forfeit = Forfeit.NO_SHOW
        sitting.save()
        # Or they would hold up a table in every round.
        entries.entered(tournament).filter(pk=sitting.entrant_id).update(checked_in=False)
        changes.record(tournament, None, Kind.NO_SHOW, table=table, entrant=sitting.entrant)
    table.no_show_at = None
    table.save()


def _ring(tournament: Tournament, table: Table) -> None:
    if rulings.send_to_table(table, Command("bell")):
        changes.record(tournament, None, Kind.BELL, table=table)
    table.bell_at, table.rung = None, True
    table.save()


def _end_if_deserted(tournament: Tournament, table: Table) -> None:
    """With everyone away, the round of cards in hand would never be finished."""
    if play.state_of(str(table.match_id)).paused == "absence":
        _forfeit_no_shows(tournament, table)
        if rulings.send_to_table(table, Command("end")):
            changes.record(tournament, None, Kind.END, table=table)


def _advance(tournament: Tournament) -> None:
    wanted = draw.next_round(tournament, scores.load(tournament))
    if wanted is None:
        rounds.finish(tournament, None)
    elif len(wanted.players) >= 2:
        rounds.start(tournament, None, rounds.draft(tournament, None).number)
