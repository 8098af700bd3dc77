"""The queue beside other pages and matches, and the waiting room's chat."""

from matches.clubhouse.services import calls
from matches.ladder.services import queue
from matches.models import Match
from matches.service import lobby
from matches.tournaments.models import Forfeit, Sitting
from matches.tournaments.services import entries, rounds
from tests.fixtures.live import fetch_again
from tests.fixtures.tables import api, move, player, rules, url
from tests.tournaments.evening import boss, tournament_of


def is_seated(*users):
    for _ in range(2):
        queue.seat_tables()
        told = [queue.wait(user).match_id for user in users]
    return all(told)


def both_queue(ann, bob):
    for client in (ann, bob):
        client.post("/queue/join/", {"preset": "party", "size": 2})


def in_a_rated_match(user):
    return lobby.seat_match([user, player()], rules(), rated=True)


def test_someone_who_plays_bots_stays_in_the_queue_and_is_told_when_seated(ann, bob):
    both_queue(ann, bob)
    bots = ann.post("/play-bots/").url
    lobby.add_entropy(Match.objects.get(), ann.user, "aa")
    assert "Looking for opponents" in ann.get("/calls/?at=/ladder/").text
    assert is_seated(ann.user, bob.user)
    assert Match.objects.get(origin="queue").get_absolute_url() in ann.get(f"/calls/?at={bots}").text


def test_someone_in_a_rated_match_is_asked_first_and_again_for_each_new_one(ann, bob):
    both_queue(ann, bob)
    for _ in range(2):
        in_a_rated_match(ann.user)
        assert not is_seated(ann.user, bob.user)
        assert "Seat me anyway" in ann.get("/queue/").text
        assert "Seat me anyway" in ann.get("/calls/?at=/ladder/").text
        ann.post("/queue/anyway/")
    assert is_seated(ann.user, bob.user)


def test_the_queue_goes_on_by_itself_once_that_match_is_over(ann, bob):
    match = in_a_rated_match(ann.user)
    both_queue(ann, bob)
    assert not is_seated(ann.user, bob.user)
    move(match, 0, "resign")
    assert is_seated(ann.user, bob.user)


def test_a_persons_program_is_asked_too_and_a_bot_account_is_not(db):
    person, bot = player(), player(is_bot=True)
    in_a_rated_match(person)
    lobby.seat_match([bot, player(is_bot=True)], rules(), rated=True)

    def is_held(user, **more):
        return api(user).post("/api/v1/queue/", {"seats": 2, **more}, format="json").json().get("held", False)

    assert (is_held(person), is_held(person, anyway=True), is_held(bot)) == (True, False, False)


def test_what_is_said_in_the_waiting_room_follows_its_writers_to_their_seats(ann, bob):
    match, leaver = lobby.create(ann.user, 4, rules()), player()
    page = ann.get(match.get_absolute_url())
    for user, text in ((leaver, "Bye"), (bob.user, "<i>Hello</i>"), (bob.user, "<i>Hello</i>")):
        lobby.join(match, user)
        assert api(user).post(url(match, "chat/"), {"id": "1", "text": text}, format="json").status_code == 201
    assert fetch_again(ann, page, "room-chat").text.count("&lt;i&gt;Hello") == 1
    assert api(player()).post(url(match, "chat/"), {"text": "Me too"}, format="json").status_code == 403
    lobby.leave(match, leaver)
    lobby.start(match, ann.user)
    said = api().get(url(match, "chat/")).json()["results"]
    assert [(each["seat"], each["text"]) for each in said] == [(1, "<i>Hello</i>")]


def test_an_entrant_who_is_on_another_page_is_called_to_their_tournament_table_until_they_come(ann, bob):
    tournament = tournament_of(0)
    for client in (ann, bob):
        entries.enter(tournament, boss(), client.user)
    match = rounds.start(tournament, boss(), rounds.draft(tournament, boss()).number, browser=True).tables.get().match
    assert not calls.by_user([ann.user.pk, bob.user.pk])
    Match.objects.update(created_at=match.created_at - calls.LATE_AFTER)
    assert match.get_absolute_url() in ann.get("/calls/?at=/ladder/").text
    lobby.add_entropy(match, ann.user, "aa")
    assert list(calls.by_user([ann.user.pk, bob.user.pk])) == [bob.user.pk]
    Sitting.objects.filter(entrant__user=bob.user).update(forfeit=Forfeit.NO_SHOW)
    assert not calls.by_user([ann.user.pk, bob.user.pk])
