"""Drafting, starting and closing rounds, and finishing the tournament."""

from datetime import datetime, timedelta

from django.db.models import Prefetch, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from engine import read_rules
from engine.decide.opening import Opening
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.models import LIVE, Match, Origin, Seat, Stake
from matches.outbox import services as outbox
from matches.outbox.models import Kind as News
from matches.service import arrivals, dealing, results
from matches.tournaments.models import Format, Kind, Round, Sitting, Stage, Table, Tournament
from matches.tournaments.services import changes, draw, real_cards, scores, table_work


def live_tables(tournament: Tournament) -> QuerySet[Table]:
    playing = Q(match__status__in=LIVE) | Q(in_play=True)
    tables = Table.objects.filter(playing, round__tournament=tournament, round__closed_at=None)
    # A match that was set aside can't end. Voiding its table lets the round close without it.
    return tables.exclude(acts__kind=Kind.VOID)


def record_results(tournament: Tournament) -> None:
    """Have the places of matches that have only just ended, without waiting for the sweep."""
    real_cards.take_in_scorepads(tournament)
    ended = Table.objects.filter(round__tournament=tournament, match__isnull=False, match__ended_at=None)
    for match_id in ended.exclude(match__status__in=LIVE).order_by("match_id").values_list("match_id", flat=True):
        results.record(match_id)


def close_round(tournament: Tournament) -> None:
    """Close the round in play, if there is one. The caller holds the lock."""
    real_cards.take_in_scorepads(tournament)
    if live_tables(tournament).exists():
        if tournament.real_cards:
            raise Refused("table_live", _("A table has no result yet. Wait for it, or type it in."), 409)
        raise Refused("table_live", _("A table is still in play. Wait for it, or end it on its totals."), 409)
    record_results(tournament)
    tournament.drawn_rounds.filter(started_at__isnull=False, closed_at=None).update(closed_at=timezone.now())


def draft(tournament: Tournament, by: User | None, *, afresh: bool = False) -> Round:
    """The next round's draft. One that is still good is kept, with its swaps, unless `afresh`."""
    with changes.locked(tournament):
        close_round(tournament)
        so_far = scores.load(tournament)
        wanted = so_far.outlook.next_round
        if wanted is None:
            raise Refused("no_more_rounds", _("Every round has been played."), 409)
        if len(wanted.players) < 2:
            if tournament.in_pairs:
                raise Refused("too_few_players", _("At least two whole pairs must be checked in."), 409)
            raise Refused("too_few_players", _("At least two players must be checked in."), 409)
        if round := tournament.drawn_rounds.filter(started_at=None).first():
            if not afresh and not draw.why_stale(tournament, round, wanted):
                return round
            round.delete()
        seating = draw.seat(tournament, so_far, wanted)
        round = tournament.drawn_rounds.create(number=wanted.number, final=wanted.final)
        tables = Table.objects.bulk_create(Table(round=round, number=n + 1) for n in range(len(seating.tables)))
        places = [*zip(tables, seating.tables, strict=True), *((None, (id,)) for id in seating.byes)]
        Sitting.objects.bulk_create(
            # Partners sit opposite each other.
            Sitting(round=round, table=table, seat=side + member * len(sides), entrant=entrant)
            for table, sides in places
            for side, id in enumerate(sides)
            for member, entrant in enumerate(so_far.entrants[id].members)
        )
        changes.record(tournament, by, Kind.DRAW, round=round.number, final=round.final)
        return round


def _numbered(tournament: Tournament, number: int) -> Round:
    if round := tournament.drawn_rounds.filter(number=number).first():
        return round
    raise Refused("not_found", _("That round has not been drawn."), 404)


def swap(tournament: Tournament, by: User, number: int, entrant_ids: list[int]) -> Round:
    """Two players of a draft change places, with their partners. Either may be the one with the bye."""
    with changes.locked(tournament):
        round = _numbered(tournament, number)
        if round.started_at:
            raise Refused("started", _("The round has started, so its seating is fixed."), 409)
        chosen = round.sittings.filter(Q(entrant__in=entrant_ids) | Q(entrant__partner__in=entrant_ids))
        moving = sorted(chosen.select_related("entrant"), key=lambda each: (each.entrant.side, each.entrant_id))
        if len(moving) != 2 * tournament.team_size:
            if tournament.in_pairs:
                raise Refused("invalid", _("Choose exactly two pairs to swap."), 400)
            raise Refused("invalid", _("Choose exactly two players to swap."), 400)
        for a, b in zip(moving, moving[tournament.team_size :], strict=False):
            a.entrant, b.entrant = b.entrant, a.entrant
        Sitting.objects.bulk_update(moving, ["entrant"])
        changes.record(tournament, by, Kind.SWAP, entrant=a.entrant, other=b.entrant, round=number)
        return round


def start(tournament: Tournament, by: User | None, number: int, *, browser: bool = False) -> Round:
    """Seat the round, and deal the tables that wait for nobody. Asking again only finishes what a crash left undone.

    With `browser`, each table waits for its people to arrive.
    """
    with changes.locked(tournament):
        round = _numbered(tournament, number)
        if not round.started_at:
            seat(tournament, by, round, await_people=browser)
    table_work.catch_up(tournament)
    return round


def seat(tournament: Tournament, by: User | None, round: Round, *, await_people: bool) -> None:
    """Put every table in play, in a few queries however many there are. The caller holds the lock."""
    real_cards.close_scorepads(tournament)
    so_far = scores.load(tournament)
    if why := draw.why_stale(tournament, round, so_far.outlook.next_round):
        raise Refused("stale_draft", why, 409)
    now = timezone.now()
    tables = list(round.tables.prefetch_related(Prefetch("sittings", Sitting.objects.select_related("entrant"))))
    sittings = [sitting for table in tables for sitting in table.sittings.all()]
    if tournament.format == Format.RACE:
        for sitting in sittings:
            sitting.carried = int(so_far.by_id[sitting.entrant_id].points)
        Sitting.objects.bulk_update(sittings, ["carried"])
    if tournament.real_cards:
        round.tables.update(in_play=True)
    else:
        _open_matches(tournament, by, tables, now, await_people)
    if tournament.round_minutes:
        round.tables.update(bell_at=now + timedelta(minutes=tournament.round_minutes))
    round.started_at = round.ticked_at = now
    round.save()
    if tournament.stage == Stage.UPCOMING:
        outbox.tell_group(News.TOURNAMENT_START, tournament.pk)
    tournament.stage = Stage.RUNNING
    tournament.save()
    changes.record(tournament, by, Kind.START, round=round.number, final=round.final)


def _open_matches(
    tournament: Tournament, by: User | None, tables: list[Table], now: datetime, await_people: bool
) -> None:
    no_show_at = now + timedelta(seconds=tournament.no_show_seconds)
    matches = {table.pk: _match_for(tournament, table, no_show_at) for table in tables}
    seats = [
        Seat(
            match=matches[table.pk],
            number=sitting.seat,
            user_id=sitting.entrant.user_id,
            shown_as=sitting.entrant.seat_name,
            stake=Stake.RATING if sitting.entrant.checked_in_themselves else Stake.IF_THEY_COME,
        )
        for table in tables
        for sitting in table.sittings.all()
    ]
    if await_people:
        for each in seats:
            # A program has a moment to add randomness when an organiser starts the round, and none when the clock does.
            each.awaits_entropy = by is not None
        arrivals.await_people(seats)
    Match.objects.bulk_create(matches.values())
    Seat.objects.bulk_create(seats)
    dealing.call_players(seats)
    for table in tables:
        table.match = matches[table.pk]
    Table.objects.bulk_update(tables, ["match"])
    Table.objects.filter(pk__in=matches).update(no_show_at=no_show_at, waiting_since=now)


def _match_for(tournament: Tournament, table: Table, wait_ends_at: datetime) -> Match:
    totals = [sitting.carried for sitting in table.sittings.all()]
    opening: Opening | None = {"totals": totals, "bell": True} if tournament.format == Format.RACE else None
    return Match(
        origin=Origin.TOURNAMENT,
        size=len(totals),
        rules=read_rules(tournament.rules, len(totals)).as_json(),
        rated=tournament.rated and opening is None,
        home_url=tournament.get_absolute_url(),
        opening=opening,
        wait_ends_at=wait_ends_at,
    )


def finish(tournament: Tournament, by: User | None, reason: str = "") -> None:
    """End the tournament on its standings, whether or not every round was played."""
    with changes.locked(tournament, even_if_finished=True):
        if tournament.stage == Stage.FINISHED:
            return
        if tournament.stage == Stage.UPCOMING:
            raise Refused("not_started", _("No round has been played yet."), 409)
        real_cards.close_scorepads(tournament)
        close_round(tournament)
        tournament.drawn_rounds.filter(started_at=None).delete()
        tournament.stage = Stage.FINISHED
        tournament.save()
        scores.store_places(tournament)
        changes.record(tournament, by, Kind.FINISH, reason)
        outbox.tell_group(News.PODIUM, tournament.pk)
