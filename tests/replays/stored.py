"""Puts a log that the engine played into the database, as if it had been played there."""

from engine import replay
from engine.log import deals
from matches.accounts.models import User
from matches.models import Entry, Match, Seat
from matches.service import results
from tests.replays.logs import secret_of


def keep(rows, players, seed=1, **fields):
    """`players` are users, or built-in bots by name."""
    *_, (state, _) = replay(rows)
    match = Match.objects.create(
        size=len(players),
        rules=state.rules.as_json(),
        secret=secret_of(seed),
        head=state.seq,
        status=state.status,
        **fields,
    )
    Seat.objects.bulk_create(
        Seat(match=match, number=number, **{"user" if isinstance(player, User) else "bot": player})
        for number, player in enumerate(players)
    )
    Entry.objects.bulk_create(Entry(match=match, deals=deals(row.events), **row._asdict()) for row in rows)
    results.record(match.id)
    match.refresh_from_db()
    return match
