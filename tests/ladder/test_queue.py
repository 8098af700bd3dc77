from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from matches.accounts.services import security, tokens
from matches.accounts.services.guests import create_guest
from matches.common.errors import Refused
from matches.ladder.models import Rating, Ticket
from matches.ladder.services import queue
from matches.models import Match, Seat
from tests.ladder.results import players


@pytest.fixture
def two(db):
    return players("ann", "bob")


def join_and_wait(users, size=2):
    for user in users:
        queue.join(user, "party", size)
    for _ in range(2):
        queue.seat_tables()
        told = [queue.wait(user).match_id for user in users]
    return told


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_full_table_starts_a_rated_match(db, size):
    told = join_and_wait(players(*"abcd"[:size]), size)
    match = Match.objects.get()
    assert (told, match.rated, match.origin, match.seats.count()) == ([match.pk] * size, True, "queue", size)


@pytest.mark.parametrize(("preset", "size", "bot"), [("classic", 2, False), ("party", 3, False), ("party", 2, True)])
def test_presets_sizes_and_bot_accounts_queue_apart(db, preset, size, bot):
    ann, bob = *players("ann"), *players("bob", is_bot=bot)
    for _ in range(3):
        queue.join(ann, "party", 2)
        queue.join(bob, preset, size)
        queue.seat_tables()
    assert not Match.objects.exists()


def test_the_search_widens_with_the_wait(two):
    Rating.objects.create(user=two[0], ladder="party", mu=1800, sigma=50, matches=50)
    assert join_and_wait(two) == [None, None]
    Ticket.objects.update(joined_at=F("joined_at") - timedelta(minutes=1))
    assert None not in join_and_wait(two)


@pytest.mark.parametrize("go", [queue.leave, queue.step_away, security.suspend, lambda user: None])
def test_a_player_who_has_gone_is_not_seated_even_if_they_went_without_a_word(two, go):
    ann, bob = two
    queue.join(ann, "party", 2)
    go(ann)
    assert join_and_wait([bob]) == [None]


def test_a_silent_player_does_not_hold_up_the_others(two):
    queue.join(*players("gone"), "party", 2)
    Ticket.objects.update(heard_at=F("heard_at") - queue.SILENCE)
    assert None not in join_and_wait(two)


def test_joining_or_cancelling_just_after_being_seated_leads_to_that_match(two):
    match, _ = join_and_wait(two)
    assert (queue.join(two[0], "classic", 4).match_id, queue.leave(two[1]).match_id) == (match, match)


def test_nobody_is_seated_twice_when_all_call_at_once_from_two_tabs(transactional_db):
    users = players(*"abcdef")

    def call(user):
        try:
            queue.join(user, "party", 2)
            queue.seat_tables()
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(call, [user for user in users for _ in range(2)] * 4))
    join_and_wait(users)
    assert sorted(Seat.objects.values_list("user", flat=True)) == [user.pk for user in users]


def test_a_guest_cannot_join(db):
    with pytest.raises(Refused):
        queue.join(create_guest("Ann"), "party", 2)


def test_the_page_shows_who_is_waiting(client, two):
    queue.join(two[0], "classic", 3)
    assert [ticket.user for ticket in client.get("/queue/").context["waiting"]] == [two[0]]


def test_bot_accounts_find_each_other_through_the_api(client, db):
    keys = [{"Authorization": f"Token {tokens.issue(bot)}"} for bot in players("hal", "eliza", is_bot=True)]
    for _ in range(3):
        answers = [client.post("/api/v1/queue/", {"seats": 2}, "application/json", headers=key).json() for key in keys]
        queue.seat_tables()
    assert answers == [{"match": Match.objects.get(ladder="party-bots").pk}] * 2


def test_a_player_whose_answer_is_slow_is_still_told_of_their_match(two):
    match, _ = join_and_wait(two)
    Ticket.objects.update(heard_at=F("heard_at") - timedelta(minutes=1))
    assert queue.wait(two[0]).match_id == match
    Seat.objects.update(arrived_at=timezone.now())
    assert queue.wait(two[0]) is None


def test_a_poll_pairs_nobody_and_costs_the_same_in_a_crowd(db, django_assert_max_num_queries):
    crowd = players(*(f"p{n}" for n in range(20)))
    for user in crowd:
        queue.join(user, "party", 2)
    with django_assert_max_num_queries(4):
        assert queue.wait(crowd[0]).match_id is None
