"""What an organiser can do while tables play, and about their results afterwards.

An order to a live table reaches its match through `table_work`. A ruling on a result leaves the log alone.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import F, QuerySet, Value
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.ladder.services import voiding
from matches.models import Match, Status
from matches.tournaments.models import Entrant, EntryStatus, Forfeit, Kind, Stage, Table, Tournament
from matches.tournaments.services import changes, entries, pairs, real_cards, rounds, scores, table_work


@contextmanager
def _ordering(tournament: Tournament, *, even_if_finished: bool = False) -> Iterator[None]:
    """Records an order in one transaction, and then takes it to its tables, one transaction each."""
    with changes.locked(tournament, even_if_finished=even_if_finished):
        table_work.note_deals(tournament)
        yield
    table_work.catch_up(tournament)


def _live(tournament: Tournament, table: Table | None) -> QuerySet[Table]:
    """That table, or with None every one in play."""
    tables = rounds.live_tables(tournament)
    if found := list((tables.filter(pk=table.pk) if table else tables).values_list("pk", flat=True)):
        return Table.objects.filter(pk__in=found)
    raise Refused("not_live", _("That table is not in play.") if table else _("No table is in play."), 409)


def need_reason(reason: str) -> None:
    if not reason.strip():
        raise Refused("invalid", _("Give a reason. It goes on the record."), 400)


def announce(tournament: Tournament, by: User, text: str) -> None:
    if not text.strip():
        raise Refused("invalid", _("Write the announcement first."), 400)
    with changes.locked(tournament, even_if_finished=True):
        changes.record(tournament, by, Kind.ANNOUNCE, text)


def take_down(tournament: Tournament, by: User) -> None:
    """Every announcement so far leaves the players' pages. The record keeps them."""
    with changes.locked(tournament, even_if_finished=True):
        if tournament.announcement:
            changes.record(tournament, by, Kind.TAKE_DOWN)


def pause(tournament: Tournament, by: User, table: Table | None, reason: str) -> None:
    with _ordering(tournament):
        running = _live(tournament, table).filter(paused_at=None)
        if running.exists():
            table_work.send(changes.record(tournament, by, Kind.PAUSE, reason, table=table), running)
            running.update(paused_at=timezone.now())


def resume(tournament: Tournament, by: User, table: Table | None, reason: str) -> None:
    with _ordering(tournament):
        paused = _live(tournament, table).exclude(paused_at=None)
        if paused.exists():
            table_work.send(changes.record(tournament, by, Kind.RESUME, reason, table=table), paused)
            paused.update(**table_work.later_by(Value(timezone.now()) - F("paused_at")), paused_at=None)


def add_time(tournament: Tournament, by: User, table: Table | None, reason: str, minutes: int) -> None:
    """Put off the bell and the no-shows' forfeit. With no bell to come, the turn in hand gets the time."""
    with _ordering(tournament):
        tables, more = _live(tournament, table), timedelta(minutes=minutes)
        in_turn = tables.filter(bell_at=None, paused_at=None, match__status=Status.RUNNING)
        if not (in_turn.exists() or tables.exclude(bell_at=None, waiting_since=None).exists()):
            if tournament.real_cards:
                raise Refused("not_now", _("There is no bell to put off."), 409)
            raise Refused("not_now", _("Resume play before adding time to a turn."), 409)
        table_work.send(changes.record(tournament, by, Kind.ADD_TIME, reason, table=table, minutes=minutes), in_turn)
        tables.update(bell_at=F("bell_at") + more, no_show_at=F("no_show_at") + more)


def deal(tournament: Tournament, by: User, table: Table | None, reason: str) -> None:
    """Deal without those who have yet to arrive. They can still come until their wait is over."""
    with _ordering(tournament):
        waiting = _live(tournament, table).filter(match__status=Status.OPEN)
        if ready := list(waiting.filter(paused_at=None)):
            table_work.send(changes.record(tournament, by, Kind.DEAL, reason, table=table), ready)
        elif waiting.exists():
            raise Refused("not_now", _("Resume play before dealing."), 409)


def end(tournament: Tournament, by: User, table: Table | None, reason: str) -> None:
    """End play now. The round of cards in hand doesn't count. A match that was set aside is void instead."""
    need_reason(reason)
    with _ordering(tournament):
        tables = _live(tournament, table)
        table_work.send(changes.record(tournament, by, Kind.END, reason, table=table), tables)
        real_cards.end_on_totals(tournament, tables.filter(in_play=True))
    rounds.record_results(tournament)


def disqualify(entrant: Entrant, by: User, reason: str) -> None:
    """The player leaves their table, is not seated again, and is listed last. Their opponents' results stand.

    A partner with whom they have played goes with them.
    """
    need_reason(reason)
    tournament = entrant.tournament
    with _ordering(tournament, even_if_finished=True):
        entrant.refresh_from_db()
        pairs.release(entrant, by)
        for each in entrant.members:
            if each.status != EntryStatus.DISQUALIFIED:
                _disqualify(tournament, each, by, reason)
        entries.fill_from_waiting_list(tournament)
        scores.store_places(tournament)


def _disqualify(tournament: Tournament, entrant: Entrant, by: User, reason: str) -> None:
    sitting = entrant.sittings.filter(table__in=rounds.live_tables(tournament), forfeit="").first()
    table = sitting.table if sitting else None
    was = {"status": entrant.status, "checked_in": entrant.checked_in} if tournament.stage == Stage.FINISHED else {}
    act = changes.record(tournament, by, Kind.DISQUALIFY, reason, entrant=entrant, table=table, entry=was)
    if sitting and table:
        table_work.send(act, [table])
        sitting.forfeit = Forfeit.DISQUALIFIED
        sitting.save()
    entrant.status, entrant.checked_in = EntryStatus.DISQUALIFIED, False
    entrant.save(update_fields=["status", "checked_in"])


def reinstate(entrant: Entrant, by: User, reason: str) -> None:
    """Lift a disqualification. The player counts as withdrawn until they are entered again.

    One that came after the finish is simply undone.
    """
    need_reason(reason)
    tournament = entrant.tournament
    with changes.locked(tournament, even_if_finished=True):
        for each in entrant.members:
            act = tournament.acts.filter(kind=Kind.DISQUALIFY, entrant=each).last()
            restored = (act and act.details.get("entry")) or {"status": EntryStatus.WITHDRAWN}
            if tournament.entrants.filter(pk=each.pk, status=EntryStatus.DISQUALIFIED).update(**restored):
                changes.record(tournament, by, Kind.REINSTATE, reason, entrant=each)
        scores.store_places(tournament)


def correct(table: Table, by: User, reason: str, places: Sequence[int | None], cards: Sequence[int]) -> None:
    """Overrule a result with each seat's place and card points. Equal places tie, and None is a forfeit."""
    _overrule(table, by, Kind.CORRECT, reason, **real_cards.read_result(table.round.tournament, table, places, cards))


def void(table: Table, by: User, reason: str) -> None:
    """The table counts for nobody. A later correction gives it a result again."""
    _overrule(table, by, Kind.VOID, reason)


def _overrule(table: Table, by: User, kind: Kind, reason: str, **details: Sequence[int | None]) -> None:
    need_reason(reason)
    tournament = table.round.tournament
    if rounds.live_tables(tournament).filter(pk=table.pk, match__status=Status.OPEN).exists():
        end(tournament, by, table, reason)  # No card has been played, so nothing is lost.
    with changes.locked(tournament, even_if_finished=True):
        match = Match.objects.filter(pk=table.match_id).first()
        if tournament.real_cards and table.round.started_at:
            real_cards.overrule(Table.objects.filter(pk=table.pk))
        elif match is None or not (match.over or table.acts.filter(kind=Kind.VOID).exists()):
            raise Refused("table_live", _("The table has no result yet. End it on its totals first."), 409)
        rounds.record_results(tournament)
        changes.record(tournament, by, kind, reason, table=table, entrant=None, other=None, **details)
        scores.store_places(tournament)
        # Ratings and profiles follow the log, which this ruling disputes.
        if match and (match.ladder or kind == Kind.VOID) and not match.voided_at:
            voiding.void(match, by, reason)
