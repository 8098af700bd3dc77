"""The queue of a ladder with teams."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from django.db import connection

from matches.blocks.models import Block
from matches.clubhouse.services import calls
from matches.ladder.models import Ticket
from matches.ladder.pairing import Waiter, pair_teams
from matches.ladder.services import partners, publishing, queue
from matches.models import Match, Seat
from tests.fixtures.tables import api, outcome, refusal, rules
from tests.ladder.results import players

QUEUE = "/api/v1/queue/"


@pytest.fixture
def doubles(db):
    return publishing.publish("Doubles", rules(team_size=2)).key


@pytest.fixture
def four(db):
    return players("ann", "bob", "cat", "dan")


@pytest.fixture
def paired(doubles, four):
    """Ann and Bob wait as a pair, and Cat and Dan alone."""
    ann, bob, *others = four
    queue.join(ann, doubles, None, bob)
    partners.accept(bob, ann, doubles)
    for user in others:
        queue.join(user, doubles, None)
    return four


def seated_teams():
    for _ in range(2):
        queue.seat_tables()
        for ticket in queue.present():
            queue.wait(ticket.user)
    seats = list(Seat.objects.values_list("user__username", flat=True))
    return sorted(sorted(seats[team::2]) for team in range(2) if seats)


def state(user):
    return queue.partner_state_of(queue.ticket_of(user))


def names(tables):
    return [sorted(sorted(waiter.user for waiter in team) for team in table) for table in tables]


def test_players_who_come_alone_make_even_teams():
    waiters = [Waiter(user, rating, 60) for user, rating in enumerate([1400, 1500, 1520, 1600], 1)]
    assert names(pair_teams(waiters, 2)) == [[[1, 4], [2, 3]]]
    assert pair_teams([waiter._replace(waited=0) for waiter in waiters], 2) == []


def test_one_player_alone_does_not_keep_two_pairs_apart():
    waiters = [Waiter(1, 1500, 9, partner=2), Waiter(2, 1500, 9, partner=1), Waiter(5, 1500, 20)]
    waiters += [Waiter(3, 1530, 1, partner=4), Waiter(4, 1530, 1, partner=3)]
    assert names(pair_teams(waiters, 2)) == [[[1, 2], [3, 4]]]


def test_any_crowd_is_seated_in_whole_teams_with_pairs_together_and_blocks_apart():
    seated = 0
    for seed in range(200):
        rng = Random(seed)
        size, users = rng.choice([2, 2, 3, 5]), range(1, rng.randint(4, 20))
        blocks = [set(rng.sample(users, 2)) for _ in range(rng.randint(0, 3))]
        named = {user: rng.choice([None, None, user ^ 1, user ^ 1, 2]) if size == 2 else None for user in users}
        waiters = [
            Waiter(
                user,
                rng.randint(1400, 1600),
                60,
                frozenset().union(*(b - {user} for b in blocks if user in b)),
                named[user],
            )
            for user in users
        ]
        tables = names(pair_teams(waiters, size))
        everyone = [user for table in tables for team in table for user in team]
        assert len(everyone) == len(set(everyone)), seed
        seated += len(tables)
        for one, other in tables:
            assert len(one) == len(other) == size, seed
            assert not any(block <= {*one, *other} for block in blocks), seed
            for team in (one, other):
                assert [named[user] for user in team] in ([None] * size, team[::-1]), seed
    assert seated > 150


def test_a_pair_sits_in_one_team_of_a_rated_match(paired, doubles):
    assert seated_teams() == [["ann", "bob"], ["cat", "dan"]]
    assert (Match.objects.get().rated, Match.objects.get().rules["team_size"]) == (True, 2)
    assert partners.accept(paired[1], paired[0], doubles).match_id == Match.objects.get().pk


def test_nobody_is_paired_without_agreeing(doubles, four):
    ann, bob, *_ = four
    queue.join(ann, doubles, None, bob)
    for user in four[1:]:
        queue.join(user, doubles, None)
    assert (seated_teams(), state(ann), calls.by_user([bob.pk])[bob.pk].partners) == ([], "asked", [(ann.pk, doubles)])
    assert ann not in [ticket.user for ticket in queue.listed()]


@pytest.mark.parametrize(
    "go",
    [
        lambda bob, ann: queue.leave(bob),
        lambda bob, ann: queue.join(bob, "party", 2),
        lambda bob, ann: Block.objects.create(blocker=bob, blocked=ann),
    ],
)
def test_when_one_of_a_pair_goes_the_other_is_told_and_sits_with_no_stranger_unasked(paired, doubles, go):
    ann, bob, *_ = paired
    queue.join(*players("eve"), doubles, None)
    queue.seat_tables()
    go(bob, ann)
    assert (seated_teams(), state(ann), list(partners.sent_to(bob))) == ([], "declined", [])
    queue.join(ann, doubles, None)
    assert sorted(name for team in seated_teams() for name in team) == ["ann", "cat", "dan", "eve"]


def test_a_pair_waits_for_a_partner_who_has_stepped_away(paired):
    ann, bob, *_ = paired
    queue.step_away(bob)
    assert (seated_teams(), state(ann)) == ([], "away")
    queue.wait(bob)
    assert seated_teams()


def test_answers_from_a_tab_that_was_left_open(paired, doubles):
    ann, bob, *_ = paired
    partners.decline(bob, ann)
    assert (state(ann), state(bob)) == ("joined", "joined")
    queue.leave(ann)
    assert refusal(partners.accept, bob, ann, doubles).code == "not_now"
    queue.join(ann, doubles, None, bob)
    assert (state(ann), state(bob)) == ("joined", "joined")


def test_both_of_a_pair_can_come_and_go_at_once(transactional_db):
    ladder, (ann, bob) = publishing.publish("Doubles", rules(team_size=2)).key, players("ann", "bob")

    def call(users):
        try:
            queue.join(users[0], ladder, None, users[1])
            queue.leave(users[0])
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(call, [(ann, bob), (bob, ann)] * 8))
    assert not Ticket.objects.exists()


def test_programs_ask_decline_and_agree(doubles, four):
    ann, bob = map(api, four[:2])

    def ask(client, partner):
        return client.post(QUEUE, {"ladder": doubles, "partner": partner}, format="json").json()

    assert ask(ann, "BOB") == {"match": None, "partner": "asked"}
    assert bob.get(f"{QUEUE}invitations/").json()["results"] == [{"username": "ann", "ladder": doubles}]
    assert bob.delete(f"{QUEUE}invitations/ann/").status_code == 204
    assert (ask(ann, "bob")["partner"], bob.get(f"{QUEUE}invitations/").json()["results"]) == ("declined", [])
    assert (ask(bob, "ann")["partner"], ask(ann, "bob")["partner"]) == ("joined", "joined")


@pytest.mark.parametrize(
    ("body", "wanted", "cause"),
    [
        ({"partner": "nobody"}, (400, "invalid"), "nobody"),
        ({"partner": "ann"}, (400, "invalid"), "someone else"),
        ({"partner": "hal"}, (400, "invalid"), "Bot accounts"),
        ({"partner": "cat"}, (403, "blocked"), "isn't taking games"),
        ({"seats": 2}, (400, "invalid"), "4 players"),
        ({"ladder": "party", "partner": "bob"}, (400, "invalid"), "teams of two"),
        ({"ladder": "party", "seats": 5}, (400, "invalid"), "2 to 4"),
    ],
)
def test_a_bad_request_names_its_cause_and_joins_nothing(doubles, four, body, wanted, cause):
    players("hal", is_bot=True)
    Block.objects.create(blocker=four[2], blocked=four[0])
    response = api(four[0]).post(QUEUE, {"ladder": doubles, **body}, format="json")
    assert (outcome(response), cause in response.json()["message"], Ticket.objects.exists()) == (wanted, True, False)


def test_the_form_keeps_a_mistyped_name_and_ignores_fields_of_other_ladders(client, doubles, four):
    client.force_login(four[0])
    page = client.post("/queue/join/", {"preset": doubles, "size": 2, "partner": "bbo"}, follow=True).text
    assert ("No member has the username “bbo”" in page, 'value="bbo"' in page) == (True, True)
    client.post("/queue/join/", {"preset": "party", "size": 3, "partner": "bob"})
    assert Ticket.objects.values_list("size", "partner").get() == (3, None)
