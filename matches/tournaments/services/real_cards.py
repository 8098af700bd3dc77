"""Tables that play with real cards. Each has no match, and gets its result from its scorepad or from the desk.

Either way the result is an act on the record, so the standings read both alike.
"""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from engine import read_rules
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.scorepads.models import PadSeat, Scorepad
from matches.scorepads.services import events
from matches.scorepads.services.opening import Player
from matches.tournaments.formats import slips
from matches.tournaments.models import Forfeit, Format, Kind, Round, Sitting, Table, Tournament
from matches.tournaments.services import changes, entries, scores


def open_scorepad(table: Table, by: User, here: Collection[int]) -> Scorepad:
    """`here` are the sides at the table, and the others are no-shows. Whoever asks second gets the same scorepad."""
    tournament = table.round.tournament
    with changes.locked(tournament):
        table.refresh_from_db()
        if table.scorepad:
            return table.scorepad
        if not table.in_play:
            raise Refused("not_live", _("That table is not in play."), 409)
        sides = [side for side in _sides(tournament, table) if not side[0].forfeit]
        playing = [side for side in sides if side[0].entrant_id in here]
        if len(playing) < 2:
            raise Refused("too_few_players", _("With nobody to play against, ask the desk for a walkover."), 409)
        for sitting in (each for side in sides if side not in playing for each in side):
            entries.note_no_show(sitting, by)
        seated = sorted((each for side in playing for each in side), key=lambda each: each.seat)
        for number, sitting in enumerate(seated):
            sitting.pad_seat = number
        Sitting.objects.bulk_update(seated, ["pad_seat"])
        race = tournament.format == Format.RACE
        table.scorepad = pad = events.open_for(
            "tournament",
            [Player(each.entrant.user, each.entrant.name) for each in seated],
            read_rules(tournament.rules, len(seated)),
            title=f"{tournament.name} · {table.round} · {table}",
            home_url=tournament.get_absolute_url(),
            carried=[each.carried for each in seated],
            one_round=race,
            rated=tournament.rated and not race,
        )
        table.save(update_fields=["scorepad"])
        if table.rung:
            events.call_time(pad)
        return pad


def _sides(tournament: Tournament, table: Table) -> list[list[Sitting]]:
    return tournament.by_side(table.sittings.select_related("entrant__user"))


def _with_scorepads(tournament: Tournament) -> QuerySet[Table]:
    return Table.objects.filter(round__tournament=tournament, scorepad__isnull=False).select_related("scorepad")


def take_in_scorepads(tournament: Tournament) -> None:
    """Follow those that have ended, been corrected or gone on since last time."""
    changed = _with_scorepads(tournament).filter(scorepad__voided_at=None, scorepad__head__gt=F("scorepad_head"))
    if not (tournament.real_cards and changed.exists()):
        return
    with changes.locked(tournament, even_if_finished=True):
        for table in changed.select_for_update(no_key=True, of=["scorepad"]):
            assert table.scorepad
            if table.scorepad.ended_at:
                _hand_in(tournament, table, None, _scores_on(tournament, table, table.scorepad))
            elif not table.in_play:
                _play_on(tournament, table)
            Table.objects.filter(pk=table.pk).update(scorepad_head=table.scorepad.head)


def _scores_on(tournament: Tournament, table: Table, pad: Scorepad) -> dict[str, Any]:
    seats: dict[int | None, PadSeat] = {seat.number: seat for seat in pad.seats.all()}
    rows = [(side[0], seats.get(side[0].pad_seat)) for side in _sides(tournament, table)]
    return {
        "places": [seat.place if seat and not sitting.forfeit else None for sitting, seat in rows],
        "cards": [seat.total - sitting.carried if seat else 0 for sitting, seat in rows],
        "rounds_won": [seat.rounds_won if seat else 0 for _sitting, seat in rows],
    }


def _hand_in(tournament: Tournament, table: Table, by: User | None, result: dict[str, Any]) -> None:
    """Sending it again changes nothing."""
    latest = table.acts.filter(kind__in=scores.RULINGS).last()
    if table.in_play or not latest or (latest.kind, latest.details) != (Kind.RESULT, result):
        changes.record(tournament, by, Kind.RESULT, table=table, **result)
    Table.objects.filter(pk=table.pk).update(in_play=False)


def _play_on(tournament: Tournament, table: Table) -> None:
    Table.objects.filter(pk=table.pk).update(in_play=True)
    Round.objects.filter(pk=table.round_id).update(closed_at=None)
    tournament.drawn_rounds.filter(started_at=None).delete()
    changes.record(tournament, None, Kind.REOPEN, table=table)


def close_scorepads(tournament: Tournament) -> None:
    """From here on the tournament rests on them, so only an organiser changes a result. The caller holds the lock."""
    if tournament.real_cards:
        for table in _with_scorepads(tournament).filter(scorepad__closed=False):
            assert table.scorepad
            events.close(table.scorepad)
        take_in_scorepads(tournament)


def overrule(tables: QuerySet[Table]) -> None:
    """The desk has the last word, and whatever their scorepads say is void. The caller holds the lock."""
    for pad in Scorepad.objects.filter(pk__in=tables.values("scorepad"), voided_at=None):
        events.close(pad, overruled=True)
    tables.update(in_play=False)


def read_result(
    tournament: Tournament, table: Table, places: Sequence[int | None], cards: Sequence[int]
) -> dict[str, Any]:
    """Places and card points by side, from those given by seat or by side."""
    size = tournament.team_size
    sides = table.sittings.count() // size
    placed, scored = slips.by_side(places, sides, size), slips.by_side(cards, sides, size)
    if placed is None or scored is None or not all(place is None or 1 <= place <= sides for place in placed):
        if tournament.in_pairs:
            raise Refused("invalid", _("Give each pair its card points, and a place that the table has."), 400)
        raise Refused("invalid", _("Give each seat its card points, and a place that the table has."), 400)
    return {"places": placed, "cards": scored}


def type_in(table: Table, by: User, places: Sequence[int | None], cards: Sequence[int]) -> None:
    """A slip's result. Without places they go by card points, and a place of None is a no-show."""
    tournament = table.round.tournament
    with changes.locked(tournament):
        if not tournament.real_cards:
            raise Refused("not_real_cards", _("This table plays online. To overrule its result, correct it."), 409)
        if tournament.drawn_rounds.exclude(started_at=None).last() != table.round:
            message = _("Only the round in play takes results. To change an earlier one, correct it.")
            raise Refused("not_latest", message, 409)
        if tournament.format != Format.RACE:
            cards = cards or [0] * len(places)
        table.refresh_from_db()
        sides = _sides(tournament, table)
        result = read_result(tournament, table, places, cards) if places else _by_cards(tournament, table, cards)
        for number, side in enumerate(sides):
            if side[0].forfeit == Forfeit.DISQUALIFIED:
                result["places"][number] = None
            for sitting in side:
                _note_attendance(sitting, by, came=result["places"][number] is not None)
        if tournament.format == Format.RACE:  # One round of cards, which breaks ties for whoever won it.
            alone = result["places"].count(1) == 1 and sum(map(bool, result["places"])) > 1
            result["rounds_won"] = [int(alone and place == 1) for place in result["places"]]
        if not _agrees(tournament, table, result):
            _hand_in(tournament, table, by, result)
            overrule(Table.objects.filter(pk=table.pk))


def _by_cards(tournament: Tournament, table: Table, cards: Sequence[int]) -> dict[str, Any]:
    scored = read_result(tournament, table, [1] * len(cards), cards)["cards"]
    return {"places": slips.places_by(scored), "cards": scored}


def _agrees(tournament: Tournament, table: Table, result: dict[str, Any]) -> bool:
    """A slip that says what the scorepad says leaves it standing, with its rounds and its ratings."""
    pad = table.scorepad
    if not pad or not pad.ended_at or pad.voided_at:
        return False
    take_in_scorepads(tournament)
    kept = _scores_on(tournament, table, pad)
    if tournament.format == Format.RACE:  # The scorepad's places go by totals that a slip doesn't have.
        came = [[place is not None for place in each["places"]] for each in (result, kept)]
        return result["cards"] == kept["cards"] and came[0] == came[1]
    return result.items() <= kept.items()


def _note_attendance(sitting: Sitting, by: User, *, came: bool) -> None:
    if not came and not sitting.forfeit:
        entries.note_no_show(sitting, by)
    elif came and sitting.forfeit == Forfeit.NO_SHOW:
        Sitting.objects.filter(pk=sitting.pk).update(forfeit="")
        entries.entered(sitting.entrant.tournament).filter(pk=sitting.entrant_id).update(checked_in=True)


def end_on_totals(tournament: Tournament, tables: Iterable[Table]) -> None:
    """The caller holds the lock."""
    for table in tables:
        if not (table.scorepad and table.scorepad.rounds):
            message = _("%(table)s has no scores on a scorepad. Type in its result, or void it.")
            raise Refused("no_scores", message % {"table": table}, 409)
        events.end(table.scorepad)
    take_in_scorepads(tournament)


def ring_bells(tournament: Tournament, now: datetime) -> None:
    """Time is called, and the tables finish the round of cards in hand. The caller holds the lock."""
    for table in Table.objects.filter(round__tournament=tournament, in_play=True, paused_at=None, bell_at__lte=now):
        Table.objects.filter(pk=table.pk).update(bell_at=None, rung=True)
        changes.record(tournament, None, Kind.BELL, table=table)
        if table.scorepad:
            events.call_time(table.scorepad)
