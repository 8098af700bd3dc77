from datetime import timedelta

import pytest
from django.utils import timezone

from matches.accounts.services import security
from matches.blocks.models import Block
from matches.clubhouse.models import Challenge
from matches.clubhouse.services import presence
from matches.models import SLOW_SECONDS, ClubLadder, Match
from matches.privacy import services as privacy
from matches.service import lobby
from tests.fixtures.tables import api, move, player, rules, url


def challenge(client, *to, **fields):
    return client.post("/challenge/", {"to": to, "preset": "party", "public": "on", "hints": "on", **fields})


def answer(client, how):
    return client.post(f"/challenge/{Challenge.objects.filter(user=client.user).last().pk}/{how}/", follow=True)


def dealt():
    """Once each browser has added its randomness."""
    match = Match.objects.get()
    for seat in match.seats.all():
        lobby.add_entropy(match, seat.user, "aa")
    return Match.objects.get()


def is_called(client):
    return "challenges you" in client.get("/calls/?at=/ladder/").text


def test_a_challenge_from_a_profile_is_heard_everywhere_and_accepting_starts_the_match(ann, bob):
    assert "/challenge/?to=bob" in ann.get("/players/bob/").text
    assert 'value="bob" checked' in ann.get("/challenge/?to=bob").text
    table = challenge(ann, "bob", rated="on").url
    assert "No answer yet" in ann.get(table).text
    assert is_called(bob)
    assert "challenges you" in bob.get("/").text
    assert answer(bob, "accept").redirect_chain == [(table, 302)]
    match = dealt()
    assert (match.status, match.ladder, is_called(bob)) == ("running", "party", False)
    assert table in ann.get("/calls/?at=/ladder/").text
    assert "Your table is ready" not in ann.get(f"/calls/?at={table}").text
    move(match, 0, "resign")
    assert table not in ann.get("/calls/?at=/ladder/").text


@pytest.mark.parametrize("order", [("accept", "decline"), ("decline", "accept")])
def test_play_starts_with_those_who_accept_once_all_have_answered(ann, bob, member, order):
    cy = member("cy", display_name="Cy Young")
    challenge(ann, "bob", also="cy young，BOB")
    answer(bob, order[0])
    assert Match.objects.get().size == 3
    answer(cy, order[1])
    assert (dealt().status, Match.objects.get().size) == ("running", 2)


def test_taking_a_seat_after_reading_the_rule_card_is_accepting(ann, bob):
    table = challenge(ann, "bob").url
    assert f"{table}?invite={Match.objects.get().invite_key}" in bob.get("/").text
    room = bob.get(table, {"invite": Match.objects.get().invite_key}).text
    assert f'action="/challenge/{Challenge.objects.get().pk}/accept/"' in room


def test_the_challenger_learns_of_a_refusal(ann, bob):
    table = challenge(ann, "bob").url
    answer(bob, "decline")
    assert "Declined" in ann.get(table).text
    assert "Declined" in ann.get("/").text
    assert "no longer open" in answer(bob, "accept").text


def test_a_challenge_is_rated_on_a_ladder_of_the_club_and_on_no_other_house_rules(ann, bob):
    assert "No ladder has these rules" in challenge(ann, "bob", rated="on", target=200).text
    ladder = ClubLadder.objects.create(name="Lunch", rules=rules(target=200).as_json())
    challenge(ann, "bob", rated="on", preset=ladder.key)
    answer(bob, "accept")
    assert dealt().ladder == ladder.key


def test_tapping_twice_does_nothing_twice(ann, bob):
    assert challenge(ann, "bob").url == challenge(ann, "bob").url
    assert answer(bob, "accept").redirect_chain == answer(bob, "accept").redirect_chain
    assert (Challenge.objects.count(), dealt().seats.count()) == (1, 2)


def test_a_stranger_can_neither_see_the_table_listed_nor_take_its_seat(ann, bob, client):
    challenge(ann, "bob")
    match = Match.objects.get()
    assert match.id not in client.get("/").text
    assert api(player()).post(url(match, "join/")).status_code == 403


@pytest.mark.parametrize(
    "lapse",
    [
        lambda ann, bob: lobby.leave(Match.objects.get(), ann),
        lambda ann, bob: security.suspend(ann),
        lambda ann, bob: Block.objects.create(blocker=bob, blocked=ann),
        lambda ann, bob: Block.objects.create(blocker=ann, blocked=bob),
    ],
)
def test_a_challenge_lapses(ann, bob, lapse):
    challenge(ann, "bob")
    lapse(ann.user, bob.user)
    assert not is_called(bob)
    assert "no longer open" in answer(bob, "accept").text


def test_a_quick_game_does_not_start_without_a_challenger_who_has_gone(ann, bob):
    challenge(ann, "bob")
    Match.objects.update(created_at=timezone.now() - timedelta(minutes=20))
    assert "has gone offline" in answer(bob, "accept").text
    presence.note([ann.user.pk], timezone.now())
    answer(bob, "accept")
    assert dealt().status == "running"


def test_a_slow_game_starts_without_them_and_names_its_clock_once(ann, bob):
    challenge(ann, "bob", turn_seconds=SLOW_SECONDS)
    Match.objects.update(created_at=timezone.now() - timedelta(minutes=20))
    assert bob.get("/home/challenges/").text.count("10 minutes a turn") == 1
    answer(bob, "accept")
    assert dealt().status == "running"


def test_a_challenge_to_several_is_withdrawn_as_one(ann, bob, member):
    cy = member("cy")
    table = challenge(ann, "bob", "cy").url
    listed = ann.get("/home/challenges/").text
    assert (listed.count("No answer yet"), listed.count(f"{table}leave/")) == (2, 1)
    ann.post(f"{table}leave/")
    assert not is_called(bob)
    assert not is_called(cy)


def test_who_cannot_be_challenged_is_named(ann, bob, member):
    member("hal", is_bot=True)
    member("visitor", is_guest=True)
    crowd = [player().username for _ in range(10)]
    Block.objects.create(blocker=bob.user, blocked=ann.user)
    said = {
        ("ann",): "challenge yourself",
        ("hal",): "hal can&#x27;t be challenged",
        ("visitor",): "No member is called “visitor”",
        ("no\0body",): "No member is called",
        ("bob",): "taking games with you",
        (): "Choose 1 to 9",
        tuple(crowd): "Choose 1 to 9",
    }
    for to, reason in said.items():
        assert reason in challenge(ann, *to).text
    assert challenge(ann, *crowd[:9]).status_code == 302
    assert Match.objects.get().size == 10


def test_challenges_are_downloaded_and_deleted_with_an_account(ann, bob):
    challenge(ann, "bob")
    assert privacy.download(bob.user)["clubhouse"]["challenges"][0]["challenger__username"] == "ann"
    privacy.delete_account(bob.user)
    assert not Challenge.objects.exists()
