import random
from itertools import combinations

import pytest

from matches.blocks.models import Block
from matches.clubhouse.services import challenges
from matches.common.errors import Refused
from matches.ladder.pairing import Waiter, pair
from matches.ladder.services import queue
from matches.models import Match
from matches.service import lobby
from tests.fixtures.serving import browser_of
from tests.fixtures.tables import player, refusal, rules
from tests.ladder.results import players

pytestmark = pytest.mark.django_db


@pytest.fixture
def apart():
    ann, bob = players("ann", "bob")
    Block.objects.create(blocker=ann, blocked=bob)
    return ann, bob


def test_a_blocked_player_gets_no_seat_beside_the_blocker_and_is_not_told_who_it_is(apart):
    ann, bob = apart
    table = lobby.create(player(), 4, rules())
    lobby.join(table, ann)
    with pytest.raises(Refused, match="One of these players isn't taking games with you"):
        lobby.join(table, bob, table.invite_key)
    assert table.seats.count() == 2


def test_a_blocker_is_reminded_whom_they_block(apart):
    ann, bob = apart
    with pytest.raises(Refused, match="You have blocked bob"):
        lobby.join(lobby.create(bob, 4, rules()), ann)


def test_the_queue_keeps_them_apart_and_still_finds_them_others(apart):
    def wait(users):
        for _ in range(3):
            for user in users:
                queue.join(user, "party", 2)
            queue.seat_tables()

    wait(apart)
    assert not Match.objects.exists()
    wait([*apart, *players("cy")])
    assert {seat.name for seat in Match.objects.get().seats.all()} == {"ann", "cy"}


def test_blocking_from_a_profile_unseats_and_refuses_challenges_until_it_is_undone():
    ann, bob = players("ann", "bob")
    lobby.join(table := lobby.create(ann, 3, rules()), bob)
    browser = browser_of(ann)[0]
    assert "/players/bob/block/" in browser.get("/players/bob/").text
    for _ in range(2):
        assert "Unblock" in browser.post("/players/bob/block/", follow=True).text
    assert [seat.user for seat in table.seats.all()] == [ann]
    options = {"rated": False, "public": True, "hints": True}
    assert refusal(challenges.make, bob, [ann], rules(), **options).code == "blocked"
    browser.post("/players/bob/unblock/")
    assert challenges.make(bob, [ann], rules(), **options).host == bob
    assert browser.post("/players/ann/block/").status_code == 400


def test_a_table_is_found_around_two_who_avoid_each_other():
    waiters = [Waiter(0, 1500, 9), Waiter(1, 1501, 8, frozenset({2})), Waiter(2, 1502, 7, frozenset({1}))]
    assert pair([*waiters, Waiter(3, 1503, 6)], 3) == [[waiters[0], waiters[1], Waiter(3, 1503, 6)]]


@pytest.mark.parametrize("size", [2, 3, 4])
def test_no_pairing_crosses_a_block(size):
    dice = random.Random(size)
    for _ in range(50):
        blocks = [set(dice.sample(range(12), 2)) for _ in range(10)]
        avoided = [frozenset(other for other in range(12) if {user, other} in blocks) for user in range(12)]
        tables = pair([Waiter(user, dice.randrange(1400, 1600), 99, avoided[user]) for user in range(12)], size)
        assert tables
        assert not [two for table in tables for two in combinations(table, 2) if two[0].user in two[1].avoids]
