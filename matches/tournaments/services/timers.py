"""What happens by itself: outages are made up for, tables get what is due, rounds close and the next ones start."""

import logging
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from matches.models import Pulse
from matches.service.sweep import SILENCE_MS
from matches.tournaments.models import Kind, Round, Stage, Tournament
from matches.tournaments.services import changes, real_cards, rounds, scores, table_work

logger = logging.getLogger(__name__)

# The clock is looked at every second or two, so a gap this long means that the service was down.
OUTAGE = timedelta(seconds=20)


def tick_all() -> None:
    silent_since = timezone.now().timestamp() * 1000 - SILENCE_MS
    if Pulse.objects.filter(served_at__range=(1, silent_since)).exists():
        return  # No web process is alive, so nobody can reach their table. The next tick gives the time back.
    running = Tournament.objects.filter(stage=Stage.RUNNING)
    playing = running.filter(drawn_rounds__started_at__isnull=False, drawn_rounds__closed_at=None)
    for tournament in playing.union(running.filter(Q(auto_advance=True) | Q(real_cards=True))):
        try:
            tick(tournament)
        except Exception:
            logger.exception("The clock of tournament %s failed.", tournament.pk)


def tick(tournament: Tournament) -> None:
    """Safe to call at any time, from any number of processes. It also finishes what a crash left half done."""
    real_cards.take_in_scorepads(tournament)
    with changes.locked(tournament, even_if_finished=True):
        round = tournament.drawn_rounds.last()
        if tournament.stage != Stage.RUNNING or round is None or round.started_at is None:
            return
        now = timezone.now()
        if round.closed_at is None:
            _keep_time(tournament, round, now)
        elif tournament.auto_advance and now >= round.closed_at + timedelta(seconds=tournament.break_seconds):
            _advance(tournament)
        else:
            return
    table_work.do_what_is_due(tournament, now)
    if not rounds.live_tables(tournament).exists():
        rounds.record_results(tournament)
        with changes.locked(tournament, even_if_finished=True):
            if not rounds.live_tables(tournament).exists():  # An organiser may just have started the next round.
                rounds.close_round(tournament)


def _keep_time(tournament: Tournament, round: Round, now: datetime) -> None:
    if tournament.real_cards:  # The room plays on through an outage.
        real_cards.ring_bells(tournament, now)
        return
    table_work.note_deals(tournament)
    last = round.ticked_at or now
    if now - last > OUTAGE or Pulse.objects.filter(recovered_at__gt=last.timestamp() * 1000).exists():
        _give_back(tournament, now - last, now)
    Round.objects.filter(pk=round.pk).update(ticked_at=timezone.now())


def _give_back(tournament: Tournament, lost: timedelta, now: datetime) -> None:
    tables = rounds.live_tables(tournament).filter(paused_at=None)
    afresh = now + timedelta(seconds=tournament.no_show_seconds)
    if tables.update(**table_work.later_by(lost)) and lost > OUTAGE:
        changes.record(tournament, None, Kind.OUTAGE, seconds=int(lost.total_seconds()))
    tables.filter(no_show_at__lt=afresh).update(no_show_at=afresh)


def _advance(tournament: Tournament) -> None:
    wanted = scores.load(tournament).outlook.next_round
    if wanted is None:
        rounds.finish(tournament, None)
    elif len(wanted.players) >= 2:
        rounds.seat(tournament, None, rounds.draft(tournament, None), await_people=True)
