"""A match's first deal. The caller holds the match's row lock."""

from contextlib import suppress

import engine
from engine import Accepted, Command, read_rules
from matches.common import server_time
from matches.common.errors import Refused
from matches.models import Match, Origin, Seat
from matches.outbox import services as outbox
from matches.outbox.models import Kind
from matches.service import eligibility, play, refusals
from matches.store.blocking import run
from matches.store.statements import Append, Work

# How long a full table waits for randomness that it has been told to expect.
ENTROPY_WAIT_MS = 4000


def seats_of(match: Match) -> list[Seat]:
    return list(match.seats.select_related("user"))


def call_players(seats: list[Seat]) -> None:
    """Their tables are ready: seats were given out, or an open table has filled."""
    outbox.tell(Kind.TABLE_READY, {seat.user_id: seat.match_id for seat in seats if seat.user_id})


def deal(match: Match, seats: list[Seat]) -> None:
    rules = read_rules(match.rules)
    if match.rated and not match.opening:
        users = [seat.user for seat in seats if seat.user]
        bots = [seat.bot for seat in seats if seat.bot]
        match.ladder = eligibility.ladder_for(rules, users, bots, match.origin == Origin.QUEUE)
        match.save(update_fields=["ladder"])
    first = engine.start(
        rules,
        match.size,
        server_time.now(),
        match.secret,
        entropy=[seat.entropy for seat in seats],
        bots=[seat.number for seat in seats if seat.bot],
        ladder=match.ladder or None,
        opening=match.opening,
    )
    row = play.append(match.id, Accepted(*first), Command("start"))
    run(_write_first_row(row))
    match.head, match.status, match.due_at = row.state.seq, row.state.status, row.due_at
    if match.origin == Origin.TABLE and sum(not seat.bot for seat in seats) > 1:
        call_players(seats)
    for seat in seats:
        if seat.leaves_by:
            with suppress(Refused):  # Too few are left, and the match is over.
                play.submit_blocking(match.id, leaving(seat.leaves_by, seat.number))
            match.refresh_from_db()


def leaving(kind: str, seat: int) -> Command:
    return Command(kind, seat) if kind == "resign" else Command(kind, target=seat)


def _write_first_row(row: Append) -> Work[None]:
    if not (yield row):
        raise refusals.by_the_rules(engine.Refusal("not_now", "set_aside"))
