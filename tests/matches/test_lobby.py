"""Tables before play."""

import pytest

from matches import store
from matches.models import Match, Origin
from matches.service import arrivals, dealing, lobby, play
from tests.fixtures.tables import api, dealt, finished, log, outcome, player, refusal, rules, url

pytestmark = pytest.mark.django_db


def table(seats=3, people=1, **options):
    users = [player() for _ in range(people)]
    match = lobby.create(users[0], seats, rules(), **options)
    for user in users[1:]:
        lobby.join(match, user, match.invite_key)
    return match, *users


def seated(match):
    return {seat.number: seat.user or seat.bot for seat in match.seats.all()}


def status(match):
    return Match.objects.get(id=match.id).status


def started(match):
    return next(store.rows(match.id)).events[0]


def test_the_creator_takes_a_seat_and_the_match_starts_when_its_last_seat_is_taken():
    created = api(player()).post("/api/v1/matches/", {"seats": 3, "bots": ["basic"], "rules": {"preset": "classic"}})
    body = created.json()
    assert (created.status_code, body["status"], body["view"], body["table"]["you"]) == (201, "open", None, 0)
    joined = api(player()).post(f"/api/v1/matches/{body['id']}/join/").json()
    assert (joined["status"], joined["seq"], joined["view"]["seat"]) == ("running", 1, 1)


def test_a_match_stores_every_option_and_is_unrated_unless_asked():
    match, *_ = table(2, 2)
    assert (started(match)["rules"], started(match)["ladder"]) == (rules().as_json(), None)


@pytest.mark.parametrize(
    ("options", "host", "other", "ladder"),
    [
        ({}, {}, {}, "party"),
        ({"preset": "classic", "turn_seconds": 10}, {}, {}, "classic"),
        ({}, {"is_bot": True}, {"is_bot": True}, "party-bots"),
        ({"target": 100}, {}, {}, None),
        ({}, {}, {"is_guest": True}, None),
        ({}, {}, {"is_bot": True}, None),
        ({}, {}, "basic", None),
    ],
)
def test_the_first_row_names_the_ladder_that_a_rated_match_counts_for(options, host, other, ladder):
    players = [player(**host), other if other == "basic" else player(**other)]
    assert started(lobby.seat_match(players, rules(**options), rated=True))["ladder"] == ladder


def test_joining_twice_takes_one_seat():
    match, host, second = table(3, 2)
    lobby.join(match, second)
    assert seated(match) == {0: host, 1: second}


def test_nobody_joins_a_match_that_has_started():
    assert outcome(api(player()).post(url(dealt(), "join/"))) == (409, "not_now")


def test_a_private_table_is_joined_with_its_invitation_only():
    match, _ = table(public=False)
    friend = api(player())
    assert outcome(friend.post(url(match, "join/"), {"invite": "wrong"})) == (404, "not_found")
    assert friend.post(url(match, "join/"), {"invite": match.invite_key}).json()["table"]["you"] == 1


def test_a_seat_that_was_given_up_can_be_taken():
    match, host, second, third = table(4, 3)
    assert api(second).post(url(match, "leave/")).status_code == 204
    lobby.join(match, newcomer := player())
    assert seated(match) == {0: host, 1: newcomer, 2: third}


def test_the_next_player_becomes_host_when_the_host_leaves():
    match, host, second = table(4, 2, bots=["basic"])
    lobby.leave(match, host)
    assert (match.host, match.status) == (second, "open")


def test_a_table_closes_when_its_last_person_leaves():
    match, host = table(bots=["basic"])
    lobby.leave(match, host)
    assert status(match) == "abandoned"
    assert refusal(lobby.join, match, player()).message == "This table has closed."


def test_leaving_a_match_in_play_resigns_once():
    match = dealt()
    lobby.leave(match, match.users[1])
    lobby.leave(match, match.users[1])
    assert log(match) == [("1", "resign")]


def test_leaving_a_seat_that_the_queue_gave_out_is_a_resignation():
    users = [player(), player()]
    match = lobby.seat_match(users, rules(), origin=Origin.QUEUE, browser=True)
    lobby.leave(match, users[0])
    assert play.state_of(match.id).places == (2, 1)


@pytest.mark.parametrize("action", [(lobby.start,), (lobby.add_bot, "basic"), (lobby.remove, 0)])
def test_only_the_host_arranges_the_table(action):
    match, host, second = table(3, 2)
    assert refusal(action[0], match, second, *action[1:]).status == 403
    assert (status(match), seated(match)) == ("open", {0: host, 1: second})


def test_a_player_whom_the_host_removed_cannot_sit_down_again():
    match, host, second = table(3, 2)
    lobby.remove(match, host, 1)
    assert refusal(lobby.join, match, second).status == 403


def test_a_bot_in_the_last_seat_starts_the_match():
    match, host = table(2)
    lobby.add_bot(match, host, "random")
    assert (status(match), started(match)["bots"]) == ("running", [1])


def test_starting_with_those_present_closes_the_gaps():
    match, host, second, third = table(6, 3, bots=["basic"])
    lobby.leave(match, second)
    lobby.start(match, host)
    assert seated(match) == {0: host, 1: third, 2: "basic"}
    assert (started(match)["seats"], started(match)["bots"]) == (3, [2])


def test_nobody_starts_a_match_alone():
    match, host = table()
    assert refusal(lobby.start, match, host).code == "not_now"


def test_an_unused_table_expires(time):
    match, _ = table()
    time.sweep_after(lobby.EXPIRY_MS - 1)
    assert status(match) == "open"
    time.sweep_after(1)
    assert status(match) == "abandoned"


@pytest.mark.parametrize(("is_seated", "expected"), [(True, "open"), (False, "abandoned")])
def test_a_table_stays_open_while_one_of_its_players_is_asking_after_it(time, is_seated, expected):
    match, host = table()
    time.passes(lobby.EXPIRY_MS - 60_000)
    api(host if is_seated else player()).get(url(match))
    time.sweep_after(120_000)
    assert status(match) == expected


def test_the_deal_waits_for_a_browsers_randomness():
    match, host, _ = table(2, 2, browser=True)
    assert status(match) == "open"
    assert api(host).post(url(match, "entropy/"), {"entropy": "c0ffee"}).status_code == 204
    assert started(match)["entropy"] == ["c0ffee", ""]


def test_a_browser_that_sends_no_randomness_delays_the_deal_only_a_moment(time):
    match, _, second = table(2, 2, browser=True)
    time.passes(dealing.ENTROPY_WAIT_MS - 1)
    lobby.add_entropy(match, second, "01")
    lobby.keep_open(match)
    time.sweep_after(1)
    assert started(match)["entropy"] == ["", "01"]


def test_a_seats_first_randomness_stands():
    match, host = table(2, entropy="aa")
    lobby.add_entropy(match, host, "bb")
    lobby.join(match, player())
    assert started(match)["entropy"] == ["aa", ""]


def test_randomness_comes_only_from_a_seat_and_only_before_the_deal():
    (waiting, _), running = table(), dealt()
    assert refusal(lobby.add_entropy, waiting, player(), "aa").status == 403
    assert refusal(lobby.add_entropy, running, running.users[0], "aa").code == "not_now"


def test_a_rematch_is_the_same_table_with_a_new_secret_and_starts_when_all_have_asked():
    match = finished(bots={2: "basic"}, public=False)
    again = lobby.rematch(match, match.users[1])
    assert lobby.rematch(match, match.users[1]) == again
    assert status(again) == "open"
    assert lobby.rematch(match, match.users[0]) == again
    assert (status(again), again.rules, again.public) == ("running", match.rules, False)
    assert set(seated(again).values()) == set(match.users)
    assert again.secret != match.secret


def test_a_private_rematch_is_open_to_the_earlier_players_alone():
    match = finished(public=False)
    again = lobby.rematch(match, match.users[0])
    assert api(player()).post(url(again, "join/")).status_code == 404
    assert api(match.users[1]).post(url(again, "join/")).status_code == 200


def test_a_rematch_that_closed_unplayed_can_be_offered_again():
    match = finished()
    first = lobby.rematch(match, match.users[0])
    lobby.leave(first, match.users[0])
    assert status(lobby.rematch(match, match.users[1])) == "open"


def test_a_rematch_is_for_the_players_of_a_match_that_is_over():
    running = dealt()
    assert refusal(lobby.rematch, running, running.users[0]).code == "not_now"
    assert refusal(lobby.rematch, finished(), player()).status == 403


def test_the_list_has_public_matches_and_ones_own_private_ones():
    (waiting, _), running, private, over = table(), dealt(), dealt(public=False), finished()

    def listed(query, user=None):
        return [each["id"] for each in api(user).get(f"/api/v1/matches/?{query}").json()["results"]]

    assert listed("") == [running.id, waiting.id]
    assert listed("status=open") == [waiting.id]
    assert listed("status=finished") == [over.id]
    assert listed("mine=true", private.users[1]) == [private.id]
    assert listed("mine=true") == []


def test_the_queue_s_table_waits_a_short_while_for_its_people(time):
    users = [player(), player()]
    match = lobby.seat_match(users, rules(), origin=Origin.QUEUE, browser=True)
    lobby.add_entropy(match, users[1], "01")
    time.sweep_after(arrivals.QUEUE_WAIT_MS - 1)
    assert status(match) == "open"
    time.sweep_after(1)
    assert started(match)["entropy"] == ["", "01"]


def test_the_queue_s_wait_starts_again_after_an_outage(time):
    match = lobby.seat_match([player(), player()], rules(), origin=Origin.QUEUE, browser=True)
    time.is_lost(arrivals.QUEUE_WAIT_MS * 2)
    time.sweep_after(0)
    assert status(match) == "open"
    time.sweep_after(arrivals.QUEUE_WAIT_MS)
    assert status(match) == "running"
