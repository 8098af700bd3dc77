"""Real sockets: what each is sent, and who is let in. Moves made by the test itself come from another process."""

import json
import random
import re
from unittest.mock import patch

import pytest
from django.utils import timezone
from websockets.exceptions import InvalidStatus

import engine
from matches import store
from matches.common import doorbell, server_time
from matches.live import watched
from matches.models import Entry, Match, Origin
from matches.service import lobby
from tests.fixtures.serving import browser_of, token_of, writes_held
from tests.fixtures.site import wait_for
from tests.fixtures.tables import HANDS, PLAY, api, dealt, finished, log, move, player, rules, url


def cards_in(frames):
    return set(re.findall(r'"([RYGBW][0-9SRDW])"', json.dumps(frames)))


def add_rows(match, count):
    for _ in range(count):
        move(match, None, "add_time", ms=1)


def test_a_socket_gets_the_present_state_first(web):
    match = dealt()
    move(match, 0, "play", card="R1")
    frame = web.connect(match, match.users[1]).frame()
    assert (frame["seq"], frame["events"]) == (2, [])
    assert frame["view"] == api(match.users[1]).get(url(match)).json()["view"]


def test_each_seat_and_spectator_is_sent_only_what_it_may_see(web):
    match = dealt(preset="classic")
    sockets = [web.watch(match, user, "after=0") for user in (*match.users, None, player(is_staff=True))]
    assert sockets[0].ask({"id": "a", "seen": 1, "type": "draw"}) == {"reply": "a", "seq": 2}
    for socket in sockets:
        socket.frame(2)
    shown = [cards_in(socket.frames) - {"R5"} for socket in sockets]
    assert shown == [{*HANDS[0], "Y1"}, {*HANDS[1]} - {"R5"}, {*HANDS[2]}, set(), set()]


def test_moves_by_socket_by_http_and_by_another_process_each_make_exactly_one_frame(web):
    match = dealt()
    socket = web.watch(match, match.users[0])
    socket.ask(PLAY)
    command = PLAY | {"seen": 2, "card": "R3"}
    web.http.post(url(match, "commands/"), json=command, headers=token_of(match.users[1])).raise_for_status()
    add_rows(match, 10)
    socket.frame(13)
    assert socket.unread(1.2) == []  # Longer than a heartbeat, which must not repeat any.
    assert socket.seqs == list(range(1, 14))


def test_a_dropped_socket_resumes_with_all_that_it_missed(web):
    match = dealt()
    stays, drops = web.watch(match, match.users[1]), web.watch(match, match.users[1])
    drops.link.close()
    move(match, 0, "play", card="R1")
    add_rows(match, watched.PAGE + 5)
    resumed = web.connect(match, match.users[1], "after=1")
    last = move(match, 1, "play", card="R3")
    stays.frame(last), resumed.frame(last)
    assert resumed.seqs == list(range(2, last + 1))
    assert resumed.frames == stays.frames[1:]


def test_resuming_with_nothing_missed_repeats_nothing(web):
    match = dealt()
    socket = web.connect(match, match.users[0], "after=1")
    socket.ask(PLAY)
    assert socket.frame()["seq"] == 2


def test_resuming_from_a_number_that_never_was_gives_the_present_state(web):
    assert web.connect(dealt(), query="after=50").frame()["seq"] == 1


def test_a_match_that_is_over_can_be_followed_from_its_start(web):
    socket = web.connect(finished(), query="after=0")
    assert socket.frame(2)["view"]["places"] == [1, 2, 2]
    assert socket.seqs == [1, 2]


def test_a_lost_last_ring_is_found_by_the_heartbeat(web):
    match = dealt()
    socket = web.watch(match)
    with patch.object(doorbell, "moved") as ring:
        move(match, 0, "play", card="R1")
    assert ring.called
    assert socket.frame()["seq"] == 2


def test_an_announcement_crosses_processes_to_those_who_asked_for_them(web):
    match = dealt()
    social, plain = web.watch(match, query="social=1"), web.watch(match)
    doorbell.announce(match.id, {"said": "好牌"})
    assert social.next("said") == {"said": "好牌"}
    assert plain.unread(0.1) == []


def test_only_a_social_socket_gets_sentences_and_choices_and_in_its_own_language(web):
    match = dealt()
    queries = ("", "social=1", "social=1&lang=zh-hans")
    sockets = [web.watch(match, match.users[0], query) for query in queries] + [web.watch(match, query="social=1")]
    move(match, 0, "play", card="R1")
    plain, english, chinese, spectator = (socket.frame() for socket in sockets)
    assert plain.keys() == {"seq", "events", "view"}
    assert plain.items() <= english.items()
    name = match.users[0].username
    assert english["sentences"] == [["You play Red 1."], []]
    assert spectator["sentences"] == [[f"{name} plays Red 1."], []]
    assert "红" in chinese["sentences"][0][0]
    assert english["moved"]
    assert english["choices"]["cards"].keys() == set(plain["view"]["hand"])
    for frame, reason in ((english, "It isn't your turn"), (chinese, "还没轮到你")):
        assert all(reason in choice["reason"] for choice in frame["choices"]["cards"].values())
    assert spectator["choices"]["cards"] == {}


def test_the_table_is_told_when_a_player_arrives_by_http(web):
    match = dealt()
    socket = web.watch(match, query="social=1")
    assert not socket.next("table")["table"]["players"][1]["online"]
    api(match.users[1]).get(url(match))
    assert socket.next("table")["table"]["players"][1]["online"]


def test_a_player_is_online_while_a_socket_is_open(web):
    def online():
        return api().get(url(match)).json()["table"]["players"][1]["online"]

    match = dealt()
    socket = web.watch(match, match.users[1])
    wait_for(online, "the player to show as online")
    socket.link.close()
    wait_for(lambda: not online(), "the player to show as offline", 20)


def test_sockets_opened_before_the_deal_follow_their_players_to_new_seat_numbers(web):
    host, leaver, third, fourth = (player() for _ in range(4))
    match = lobby.create(host, 6, rules())
    sockets = {user: web.watch(match, user) for user in (host, fourth)}  # The fourth has no seat yet.
    for user in (leaver, third, fourth):
        lobby.join(match, user)
    sockets |= {user: web.watch(match, user) for user in (leaver, third)}
    assert sockets[third].ask(PLAY)["rule"] == "not_started"
    lobby.leave(match, leaver)
    lobby.start(match, host)
    views = [sockets[user].frame(1)["view"] for user in (host, third, fourth, leaver)]
    assert [view["seat"] for view in views] == [0, 1, 2, None]
    assert [view["hand"] for view in views] == [*map(list, store.state_at(match.id, 1).hands), None]
    assert sockets[leaver].ask({"id": "a", "type": "resign"})["code"] == "forbidden"
    sockets[third].ask({"id": "a", "type": "resign"})
    assert log(match) == [("1", "resign")]


def test_a_player_removed_from_a_private_table_does_not_see_its_match(web):
    match = lobby.create(host := player(), 2, rules(), public=False, browser=True)
    lobby.join(match, removed := player(), match.invite_key)
    socket = web.watch(match, removed)
    lobby.remove(match, host, 1)
    lobby.add_bot(match, host, "basic")
    lobby.add_entropy(match, host, "aa")
    assert (socket.closed(), socket.seqs) == (4404, [0])


def test_a_private_match_lets_in_its_players_and_its_shared_link_alone(web):
    match = dealt(public=False)
    Match.objects.filter(id=match.id).update(share_key="key")
    assert web.connect(match, match.users[2]).frame()["view"]["seat"] == 2
    assert web.connect(match, query="share=key").frame()["view"]["seat"] is None
    for socket in (web.connect(match), web.connect(match, player(is_staff=True)), web.connect("nosuchgame")):
        assert (socket.next("code")["code"], socket.closed(), socket.frames) == ("not_found", 4404, [])


def test_an_unknown_token_is_refused_and_not_taken_for_a_spectator(web):
    socket = web.connect(dealt(), headers={"Authorization": "Token uno_wrong"})
    assert (socket.next("code")["code"], socket.closed()) == ("unauthorized", 4401)


def test_a_cookie_works_from_the_sites_own_pages(web):
    match = dealt()
    socket = web.watch(match, headers=browser_of(match.users[0])[1], origin=web.url)
    assert socket.ask(PLAY) == {"reply": "play", "seq": 2}


@pytest.mark.parametrize(
    "origin", ["http://other.test", "http://127.0.0.1:1", "https://127.0.0.1:{}", "http://127.0.0.1:{}.test", "null"]
)
def test_a_cookie_from_a_foreign_origin_is_turned_away(web, origin):
    match = dealt()
    with pytest.raises(InvalidStatus) as caught:
        web.connect(match, headers=browser_of(match.users[0])[1], origin=origin.format(web.port))
    assert (caught.value.response.status_code, json.loads(caught.value.response.body)["code"]) == (403, "forbidden")


def test_a_token_works_from_any_origin(web):
    match = dealt()
    assert web.connect(match, match.users[1], origin="http://other.test").frame()["view"]["seat"] == 1


def test_an_empty_token_does_not_let_a_foreign_origins_cookie_in(web):
    match = dealt()
    headers = browser_of(match.users[0])[1] | {"Authorization": "Token"}
    socket = web.connect(match, headers=headers, origin="http://other.test")
    assert (socket.closed(), socket.frames) == (4401, [])


def test_logging_out_closes_that_browsers_socket_and_no_other(web):
    match = dealt()
    (browser, cookie), (_, phones_cookie) = browser_of(match.users[0]), browser_of(match.users[0])
    socket, phone = web.watch(match, headers=cookie), web.watch(match, headers=phones_cookie)
    browser.post("/accounts/logout/")
    assert socket.closed() == 4401
    assert phone.ask(PLAY)["seq"] == 2


def test_revoking_a_token_closes_its_socket(web):
    match = dealt()
    socket = web.watch(match, user := match.users[0])
    browser_of(user)[0].post(f"/accounts/tokens/{user.tokens.get().pk}/revoke/")
    assert socket.closed() == 4401


def test_a_whole_match_to_500_points_is_played_over_sockets(web):
    """Every frame that a seat or a spectator got must equal what a replay of the log gives that viewer."""
    users, rng = [player() for _ in range(4)], random.Random(500)
    match = lobby.create(users[0], 4, rules(closing_ms=0, turn_seconds=3600))
    Match.objects.filter(id=match.id).update(secret="50" * 32)
    sockets = [web.watch(match, user) for user in (*users, None)]
    for user in users[1:]:
        lobby.join(match, user)
    seq = 1
    while not (views := [socket.frame(seq)["view"] for socket in sockets])[0]["places"]:
        offered = [(seat, option) for seat in range(4) for option in views[seat]["options"]]
        seat, option = rng.choice([each for each in offered if each[1]["type"] not in ("resign", "catch")])
        reply = sockets[seat].ask(option | {"id": str(seq), "seen": seq})
        assert reply == {"reply": str(seq), "seq": seq + 1}
        seq += 1
    assert views[0]["totals"][views[0]["places"].index(1)] >= 500
    steps = list(engine.replay(store.rows(match.id)))
    for seat, socket in zip((0, 1, 2, 3, None), sockets, strict=True):
        expected = [
            {"seq": state.seq, "events": [engine.redact(e, seat) for e in events], "view": engine.view(state, seat)}
            for state, events in steps
        ]
        assert socket.frames[1:] == json.loads(json.dumps(expected))


def test_randomness_sent_on_a_waiting_tables_socket_is_stored_once_its_match_is_free(web):
    users = [player(last_login=timezone.now()) for _ in range(2)]
    match = lobby.seat_match(users, rules(), origin=Origin.QUEUE, browser=True)
    first, second, spectator = (web.watch(match, user) for user in (*users, None))

    def is_due():
        return Match.objects.filter(id=match.id, due_at__lte=server_time.now()).exists()

    with writes_held(match):
        for socket, entropy in ((spectator, "cc"), (first, "aa"), (first, "dd")):
            socket.send({"type": "entropy", "entropy": entropy})
        second.send({"type": "entropy", "entropy": "not hex"})
        assert second.next("code")["code"] == "invalid"
        assert not match.seats.exclude(entropy="").exists()
    wait_for(lambda: match.seats.filter(entropy="aa").exists(), "the first seat's randomness")
    assert not is_due()
    second.send({"type": "entropy", "entropy": "bb"})
    wait_for(is_due, "the deal to fall due")
    lobby.start_or_expire(match.id)
    assert sorted(Entry.objects.get(match=match).events[0]["entropy"]) == ["aa", "bb"]
