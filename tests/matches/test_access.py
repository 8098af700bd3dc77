"""Who sees what, over HTTP."""

import re

import pytest

from matches.api import play as routes
from matches.models import Match
from matches.service import lobby
from tests.fixtures.tables import HANDS, PILE, api, dealt, finished, move, outcome, player, rules, url

pytestmark = pytest.mark.django_db
ROUTES = ["", "events/", "rounds/"]


def cards_shown(client, match):
    return set(re.findall(r'"([RYGBW][0-9SRDW])"', "".join(client.get(url(match, each)).text for each in ROUTES)))


def test_a_seat_sees_its_own_cards_and_the_table_and_no_others():
    match = dealt(preset="classic")
    move(match, 0, "draw")
    assert cards_shown(api(match.users[0]), match) == {"R5", "Y1", *HANDS[0]}
    assert cards_shown(api(match.users[2]), match) == {"R5", *HANDS[2]}


@pytest.mark.parametrize("who", [None, {}, {"is_staff": True, "is_superuser": True}])
def test_a_spectator_sees_no_hand_even_if_staff(who):
    match = dealt(preset="classic")
    move(match, 0, "draw")
    client = api(None if who is None else player(**who))
    view = client.get(url(match)).json()["view"]
    assert (view["seat"], view["hand"], view["options"], view["counts"]) == (None, None, [], [4, 3, 3])
    assert cards_shown(client, match) == {"R5"}


def test_hidden_cards_change_nothing_that_a_seat_is_sent(time):
    def sent(match):
        move(match, 0, "draw")
        client = api(match.users[2])
        refused = client.post(url(match, "commands/"), {"id": "x", "seen": 2, "type": "catch", "target": 1})
        events = client.get(url(match, "events/")).text.replace(match.commitment, "")
        return client.get(url(match)).json()["view"], events, refused.text

    other = dealt([["WD", "WD", "B1"], ["G2", "G2", "G2"], HANDS[2]], pile=PILE[::-1], preset="classic")
    assert sent(dealt(preset="classic")) == sent(other)


@pytest.mark.parametrize("route", ["?seat=1", "?seat=all", "?at=1&seat=1", "events/?seat=1", "events/?seat=all"])
@pytest.mark.parametrize("paused", [False, True])
def test_nobody_looks_through_another_seats_eyes_until_the_match_is_over(route, paused):
    match = dealt()
    move(match, 2, "resign")
    if paused:
        move(match, None, "pause")
    for user in (None, match.users[0], match.users[2], player(is_staff=True, is_superuser=True)):
        assert outcome(api(user).get(url(match, route))) == (403, "forbidden")


def test_a_seat_can_look_back_at_its_own_hand_during_play():
    match = dealt()
    move(match, 0, "play", card="R1")
    body = api(match.users[0]).get(url(match, "?at=1&seat=0")).json()
    assert (body["seq"], body["head"], body["view"]["hand"]) == (1, 2, sorted(HANDS[0]))


def test_once_a_match_is_over_anyone_can_look_back_from_any_seat():
    match = finished()
    assert api().get(url(match, "?at=1&seat=1")).json()["view"]["hand"] == ["B8", "G7"]
    assert api().get(url(match, "?at=1&seat=all")).json()["view"]["hands"] == [["R1"], ["B8", "G7"], ["B6"]]
    assert api().get(url(match, "events/?seat=2")).json()["results"][0]["events"][1]["hand"] == ["B6"]
    assert api(match.users[0]).get(url(match, "?at=1&seat=spectator")).json()["view"]["hand"] is None


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("make", [dealt, finished])
def test_a_private_match_looks_to_a_stranger_like_one_that_does_not_exist(make, route):
    match, stranger = make(public=False), api(player())
    hidden, missing = stranger.get(url(match, route)), stranger.get(f"/api/v1/matches/nosuchgame/{route}")
    assert (hidden.status_code, hidden.content) == (404, missing.content)
    assert api(match.users[0]).get(url(match, route)).status_code == 200


def test_staff_see_a_private_match_only_once_it_is_over():
    staff = api(player(is_staff=True))
    assert [staff.get(url(make(public=False))).status_code for make in (dealt, finished)] == [404, 200]


def test_a_shared_link_shows_a_private_match_as_to_a_spectator():
    match = dealt(public=False)
    assert api().get(url(match, "?share=")).status_code == 404
    Match.objects.update(share_key="key")
    assert api().get(url(match, "?share=key")).json()["view"]["hand"] is None
    assert [api().get(url(match, f"?share={key}")).status_code for key in ("", "ke", "钥匙")] == [404] * 3


def test_an_invitation_shows_a_private_table_only_until_it_starts():
    match = lobby.create(player(), 2, rules(), public=False)
    assert api().get(url(match, f"?invite={match.invite_key}")).status_code == 200
    lobby.join(match, player(), match.invite_key)
    assert api().get(url(match, f"?invite={match.invite_key}")).status_code == 404


def test_only_those_seated_are_told_the_invitation():
    match = lobby.create(host := player(), 2, rules())
    assert api(host).get(url(match)).json()["invite"] == match.invite_key
    assert match.invite_key not in api(player()).get(url(match)).text


def test_events_come_in_pages_with_no_gap(monkeypatch):
    monkeypatch.setattr(routes, "EVENTS_A_PAGE", 2)
    match = dealt()
    for _ in range(5):
        move(match, None, "add_time", ms=1)
    pages, link = [], url(match, "events/?after=1")
    while link:
        body = api().get(link).json()
        pages.append([row["seq"] for row in body["results"]])
        link = body["next"]
    assert pages == [[2, 3], [4, 5], [6]]
    assert api().get(url(match, "events/?after=2147483647")).json() == {"results": [], "next": None}


def test_a_player_who_uses_http_alone_shows_as_online():
    match = dealt()
    api(match.users[1]).get(url(match))
    assert [each["online"] for each in api().get(url(match)).json()["table"]["players"]] == [False, True, False]
