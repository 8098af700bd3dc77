"""Moves are committed in batches that lock matches by id. Whoever orders several in one transaction must do so too."""

from itertools import count

from matches.models import Match
from matches.service import play
from matches.tournaments.services import entries, planning, rounds, rulings
from tests.fixtures.serving import writes_held
from tests.fixtures.tables import PLAY, dealt, player, rules


def test_pausing_every_table_does_not_deadlock_with_a_batch_of_moves(web, meanwhile, monkeypatch):
    elsewhere, staff = dealt(), player(is_staff=True)
    tournament = planning.create(staff, {"name": "Cup", "rules": rules().as_json(), "table_size": 2})
    for _ in range(6):
        entries.enter(tournament, staff, player())
    rounds.draft(tournament, staff)
    ids = (f"table{number}" for number in count(9, -1))  # The tables' order is the opposite of their ids'.
    monkeypatch.setattr(Match._meta.pk, "get_default", lambda: next(ids))
    first, middle, last = (table.match for table in rounds.start(tournament, staff, 1).tables.order_by("number"))
    movers = [web.watch(match, match.seats.get(number=play.state_of(match.id).turn).user) for match in (first, last)]

    with writes_held(middle) as wait_for_writers:
        pausing = meanwhile(rulings.pause, tournament, staff, None, "")
        wait_for_writers()
        with writes_held(elsewhere):  # Keeps the two moves waiting, so that they share the next batch.
            web.watch(elsewhere, elsewhere.users[0]).send(PLAY)
            wait_for_writers(2)
            for mover in movers:
                mover.send(mover.frames[0]["view"]["options"][0] | {"id": "a", "seen": 1})
            assert movers[0].unread(0.3) == []
        assert movers[0].unread(0.3) == []
    pausing.result()
    replies = [mover.next("reply") for mover in movers]
    assert [reply for reply in replies if "seq" not in reply and reply.get("rule") != "paused"] == []
    assert [play.state_of(match.id).paused for match in (first, middle, last)] == ["organiser"] * 3
