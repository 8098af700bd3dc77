"""What an organiser can do while tables play, and about their results afterwards.

An order to a live table is appended to its match's log like any move. A ruling on a result leaves the log alone.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from engine import Command
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.ladder.services import voiding
from matches.models import Match, Status
from matches.service import play
from matches.tournaments.models import Entrant, EntryStatus, Forfeit, Kind, Table, Tournament
from matches.tournaments.services import changes, entries, rounds, scores


def send_to_table(table: Table, command: Command) -> bool:
    """Whether the table took the order. It may have ended, or be in that state already, at any moment."""
    try:
        play.submit_blocking(str(table.match_id), command)
    except Refused as refusal:
        if not refusal.rule:
            raise
        return False
    return True


def postpone(table: Table, delay: timedelta) -> None:
    table.bell_at = table.bell_at and table.bell_at + delay
    table.no_show_at = table.no_show_at and table.no_show_at + delay


def _live(tournament: Tournament, table: Table | None) -> list[Table]:
    """That table, or with None every one in play."""
    tables = rounds.live_tables(tournament)
    tables = tables.filter(pk=table.pk) if table else tables
    if tables.filter(match__status=Status.OPEN, match__fault="").exists():
        raise Refused("not_now", _("The cards are about to be dealt. Try again in a few seconds."), 409)
    if found := list(tables):
        return found
    raise Refused("not_live", _("That table is not in play.") if table else _("No table is in play."), 409)


def _needs(reason: str) -> None:
    if not reason.strip():
        raise Refused("invalid", _("Give a reason. It goes on the record."), 400)


def announce(tournament: Tournament, by: User, text: str) -> None:
    if not text.strip():
        raise Refused("invalid", _("Write the announcement first."), 400)
    with changes.locked(tournament, even_if_finished=True):
        changes.record(tournament, by, Kind.ANNOUNCE, text)


def pause(tournament: Tournament, by: User, table: Table | None, reason: str) -> None:
    with changes.locked(tournament):
        running = [each for each in _live(tournament, table) if not each.paused_at]
        for each in running:
            send_to_table(each, Command("pause"))
            each.paused_at = timezone.now()
            each.save()
        if running:
            changes.record(tournament, by, Kind.PAUSE, reason, table=table)


def resume(tournament: Tournament, by: User, table: Table | None, reason: str) -> None:
    with changes.locked(tournament):
        resumed = False
        for each in _live(tournament, table):
            resumed |= send_to_table(each, Command("resume"))
            if each.paused_at:
                postpone(each, timezone.now() - each.paused_at)
                each.paused_at = None
                each.save()
        if resumed:
            changes.record(tournament, by, Kind.RESUME, reason, table=table)


def add_time(tournament: Tournament, by: User, table: Table | None, reason: str, minutes: int) -> None:
    """Put off the bell and the no-shows' forfeit. With no bell to come, the turn in hand gets the time."""
    with changes.locked(tournament):
        added = False
        for each in _live(tournament, table):
            added |= bool(each.bell_at) or send_to_table(each, Command("add_time", ms=minutes * 60_000))
            postpone(each, timedelta(minutes=minutes))
            each.save()
        if not added:
            raise Refused("not_now", _("Resume play before adding time to a turn."), 409)
        changes.record(tournament, by, Kind.ADD_TIME, reason, table=table, minutes=minutes)


def end(tournament: Tournament, by: User, table: Table | None, reason: str) -> None:
    """End play now. The round of cards in hand doesn't count. A match that was set aside is void instead."""
    _needs(reason)
    with changes.locked(tournament):
        for each in _live(tournament, table):
            if (
                not send_to_table(each, Command("end"))
                and Match.objects.exclude(fault="").filter(pk=each.match_id).exists()
            ):
                changes.record(tournament, by, Kind.VOID, reason, table=each)
        rounds.record_results(tournament)
        changes.record(tournament, by, Kind.END, reason, table=table)


def disqualify(entrant: Entrant, by: User, reason: str) -> None:
    """The player leaves their table, is not seated again, and is listed last. Their opponents' results stand."""
    _needs(reason)
    tournament = entrant.tournament
    with changes.locked(tournament, even_if_finished=True):
        sitting = entrant.sittings.filter(table__in=rounds.live_tables(tournament), forfeit="").first()
        table = _live(tournament, sitting.table)[0] if sitting else None
        if sitting and table:
            send_to_table(table, Command("disqualify", target=sitting.seat))
            sitting.forfeit = Forfeit.DISQUALIFIED
            sitting.save()
        entrant.status, entrant.checked_in = EntryStatus.DISQUALIFIED, False
        entrant.save(update_fields=["status", "checked_in"])
        changes.record(tournament, by, Kind.DISQUALIFY, reason, entrant=entrant, table=table)
        entries.fill_from_waiting_list(tournament)
        scores.store_places(tournament)


def reinstate(entrant: Entrant, by: User, reason: str) -> None:
    """Lift a disqualification. The player counts as withdrawn until they are entered again."""
    _needs(reason)
    tournament = entrant.tournament
    with changes.locked(tournament, even_if_finished=True):
        if tournament.entrants.filter(pk=entrant.pk, status=EntryStatus.DISQUALIFIED).update(
            status=EntryStatus.WITHDRAWN
        ):
            changes.record(tournament, by, Kind.REINSTATE, reason, entrant=entrant)
            scores.store_places(tournament)


def correct(table: Table, by: User, reason: str, places: Sequence[int | None], cards: Sequence[int]) -> None:
    """Overrule a result with each seat's place and card points. Equal places tie, and None is a forfeit."""
    seats = table.sittings.count()
    if not len(places) == len(cards) == seats or not all(place is None or 1 <= place <= seats for place in places):
        raise Refused("invalid", _("Give each seat its card points, and a place that the table has."), 400)
    _overrule(table, by, Kind.CORRECT, reason, places=list(places), cards=list(cards))


def void(table: Table, by: User, reason: str) -> None:
    """The table counts for nobody. A later correction gives it a result again."""
    _overrule(table, by, Kind.VOID, reason)


def _overrule(table: Table, by: User, kind: Kind, reason: str, **details: Sequence[int | None]) -> None:
    _needs(reason)
    tournament = table.round.tournament
    with changes.locked(tournament, even_if_finished=True):
        match = Match.objects.filter(pk=table.match_id).first()
        if match is None or not (match.over or table.acts.filter(kind=Kind.VOID).exists()):
            raise Refused("table_live", _("The table has no result yet. End it on its totals first."), 409)
        rounds.record_results(tournament)
        changes.record(tournament, by, kind, reason, table=table, entrant=None, other=None, **details)
        scores.store_places(tournament)
        # Ratings and profiles follow the log, which this ruling disputes.
        if (match.ladder or kind == Kind.VOID) and not match.voided_at:
            voiding.void(match, by, reason)
