"""Pages' sockets, and what a crowd may cost a web process."""

import secrets
from contextlib import contextmanager

import psycopg
import pytest
from django.conf import settings
from django.test import Client

from matches.accounts.services import security
from matches.common import doorbell
from matches.ladder.models import Ticket
from matches.ladder.services import queue
from matches.service import lobby
from matches.tournaments.services import entries, rulings
from tests.fixtures.live import fetch_again, followed_by, socket_path
from tests.fixtures.serving import browser_of, token_of
from tests.fixtures.site import wait_for
from tests.fixtures.tables import dealt, move, player, rules
from tests.tournaments.evening import boss, concede, person, start_round, tournament_of


def opened(web, path, user=None):
    browser, cookie = browser_of(user) if user else (Client(), {})
    page = browser.get(path)
    socket = web.open_socket(socket_path(page.text), headers=cookie)
    socket.next("ping")
    return browser, page, socket


def told_of(socket, topic):
    while (frame := socket.next("changed"))["changed"] != topic:
        pass
    return frame


@contextmanager
def locked(table):
    with psycopg.connect(settings.DATABASE_CONNINFO) as holder:
        holder.execute(f"LOCK TABLE {table}")
        yield lambda count: wait_for(
            lambda: holder.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0] >= count, "readers"
        )


def test_an_announcement_is_pushed_and_a_start_leads_each_entrant_to_their_table(web):
    tournament = tournament_of(2)
    browser, page, socket = opened(web, tournament.get_absolute_url(), person("p0"))
    _, _, visitor = opened(web, tournament.get_absolute_url())
    rulings.announce(tournament, boss(), "Pizza is here")
    told_of(socket, "whereabouts")
    assert "Pizza is here" in fetch_again(browser, page, "me").text
    [table] = start_round(tournament, arrive=False)
    assert socket.next("go") == {"go": table.match.get_absolute_url()}
    assert not any("go" in frame for frame in visitor.unread(0.2))
    concede([table])


def test_an_entrant_is_not_told_of_what_concerns_only_another(web):
    tournament = tournament_of(3)
    sockets = [opened(web, tournament.get_absolute_url(), person(name))[2] for name in ("p0", "p1")]
    entries.withdraw(tournament.entrants.get(user=person("p1")), boss())
    told_of(sockets[1], "whereabouts")
    assert sockets[0].unread(0.2) == []


def test_a_change_between_the_page_and_its_socket_is_not_missed(web):
    page = Client().get("/")
    match = lobby.create(player(), 4, rules())
    told_of(web.open_socket(socket_path(page.text)), "public_tables")
    assert match.id in fetch_again(Client(), page, "public-tables").text


def test_what_everybody_shares_is_rendered_once_for_a_change(web, django_assert_num_queries):
    tournament = tournament_of(2)
    readers = [opened(web, f"{tournament.get_absolute_url()}standings/", person(name)) for name in ("p0", "p1")]
    entries.enter(tournament, boss(), person("latecomer"))
    changes = [told_of(socket, "standings")["change"] for _, _, socket in readers]
    first = fetch_again(*readers[0][:2], "standings", changes[0]).text
    with django_assert_num_queries(0):
        assert fetch_again(*readers[1][:2], "standings", changes[1]).text == first
    assert "latecomer" in first


def test_a_private_part_is_never_shared(committed):
    tournament, change = tournament_of(2), secrets.token_hex(8)
    browser, _ = browser_of(boss())
    page = browser.get(f"{tournament.get_absolute_url()}organise/entrants/")
    assert [fetch_again(each, page, "entrants", change).status_code for each in (browser, Client())] == [302, 302]


def test_a_page_that_answers_is_seated_from_the_queue_and_one_that_does_not_is_not(web):
    ann, bob, asleep = player(), player(), player()
    for user in (asleep, ann, bob):
        queue.join(user, "party", 2)
    sockets = [opened(web, "/queue/", user)[2] for user in (ann, bob, asleep)][:2]

    def seated():
        for socket in sockets:
            socket.send({})
        queue.seat_tables()
        return dict(Ticket.objects.exclude(match=None).values_list("user", "match"))

    matches = wait_for(seated, "a table")
    assert matches.keys() == {ann.pk, bob.pk}
    assert [socket.next("go")["go"] for socket in sockets] == [f"/m/{matches[ann.pk]}/"] * 2


def test_a_permit_serves_only_its_user_and_only_while_they_are_signed_in(web):
    user = player()
    _, page, socket = opened(web, "/", user)
    assert web.open_socket(socket_path(page.text), headers=browser_of(player())[1]).closed() == 4401
    assert web.open_socket(f"/ws/page/?permit={followed_by(page.text)['permit']}x").closed() == 4400
    security.suspend(user)
    assert socket.closed() == 1012
    assert web.open_socket(socket_path(page.text), headers=browser_of(user)[1]).closed() == 4401


def test_frames_go_on_while_a_socket_waits_to_be_authenticated_again(web):
    match = dealt()
    socket = web.watch(match, match.users[1], "social=1")
    with locked("accounts_token") as wait_for_readers:
        doorbell.recheck(match.users[1].pk)
        wait_for_readers(1)
        move(match, 0, "resign")
        assert socket.frame()["seq"] == 2


def test_stuck_pages_get_a_503_and_hold_up_no_handshake_and_no_move(web, meanwhile):
    match = dealt()
    token = token_of(match.users[0])
    with locked("tournaments_tournament") as wait_for_readers:
        stuck = [meanwhile(web.http.get, "/tournaments/") for _ in range(settings.UNO_PAGE_THREADS)]
        wait_for_readers(settings.UNO_PAGE_THREADS)
        refused = web.http.get("/api/v1/tournaments/")
        socket = web.watch(match, match.users[1])
        last = {"id": "a", "type": "resign"}
        assert web.http.post(f"/api/v1/matches/{match.id}/commands/", json=last, headers=token).json() == {"seq": 2}
        assert socket.frame()["seq"] == 2
        assert web.http.get("/static/site/live.js").status_code == 200
    assert (refused.status_code, refused.json()["code"], refused.headers["Retry-After"]) == (503, "unavailable", "3")
    assert {each.result().status_code for each in stuck} == {200}


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_kept_file_is_sent_whole_or_confirmed(web, encoding):
    def get(**headers):
        return web.http.get("/static/site/base.css", headers={"Accept-Encoding": encoding, **headers})

    first, again = get(), get(**{"If-None-Match": '"another"'})
    assert first.text == again.text == (settings.BASE_DIR / "uno_site/static/site/base.css").read_text()
    assert again.headers.get("Content-Encoding", "identity") == encoding
    assert get(**{"If-None-Match": first.headers["ETag"]}).status_code == 304
