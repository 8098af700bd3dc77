"""Presence, calls and the club's settings, with each member's socket on another web process than the cause."""

import pytest

from matches.clubhouse.services import challenges, presence
from matches.ladder.services import queue
from matches.models import Match
from tests.fixtures.live import socket_path
from tests.fixtures.serving import browser_of, web_processes
from tests.fixtures.site import wait_for
from tests.fixtures.tables import player, rules

pytestmark = pytest.mark.django_db(transaction=True)


def opened(web, path, user):
    headers = browser_of(user)[1]
    return web.open_socket(socket_path(web.http.get(path, headers=headers).text), headers=headers)


def told_of(socket, topic):
    while socket.next("changed")["changed"] != topic:
        pass


def test_two_web_processes_are_one_club():
    ann, bob, boss = player(), player(), player(is_staff=True)
    with web_processes(2) as (one, other):
        at_home, browsing = opened(one, "/", ann), opened(other, "/ladder/", bob)
        browsing.next("ping")
        browsing.send({})
        told_of(at_home, "online")
        assert list(presence.online()) == [bob]

        challenges.make(ann, [bob], rules(), rated=False, public=True, hints=True)
        told_of(browsing, "calls")

        for user in (ann, bob):
            queue.join(user, "party", 2)
        while not Match.objects.filter(origin="queue").exists():
            for socket in (at_home, browsing):
                socket.next("ping")
                socket.send({})
            queue.seat_tables()

        browser_of(boss)[0].post("/club/", {"own_name": "Acme Cards"})
        for web in (one, other):
            wait_for(lambda web=web: "Acme Cards" in web.http.get("/").text, "the new name", 20)
