"""Every socket in every role, on a real members-only web process."""

import html
import re

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.test import Client

from matches.accounts.services import security
from matches.live import routing
from matches.live.sockets import Socket
from matches.service import lobby
from tests.fixtures.serving import browser_of, token_of, web_processes
from tests.fixtures.tables import dealt, finished, player, rules

pytestmark = pytest.mark.django_db(transaction=True)


def permit_in(page):
    return "/ws/page/?permit=" + html.unescape(re.search('data-permit="(.*?)"', page.text)[1])


def test_only_the_sockets_that_are_tried_here_admit_outsiders():
    consumers = [route.callback.consumer_class for route in routing.sockets.routes[:-1]]
    assert all(issubclass(each, Socket) for each in consumers)
    assert [each.__name__ for each in consumers if each.admits_outsiders] == ["MatchConsumer", "PageConsumer"]


def test_a_new_socket_is_closed_without_asking(settings):
    class BrandNew(Socket):
        async def serve(self):
            await self.accept()
            await self.close(1000)

    @async_to_sync
    async def close_code(headers):
        pairs = [(name.lower().encode(), value.encode()) for name, value in {"Host": "testserver", **headers}.items()]
        scope = {"type": "websocket", "path": "/", "query_string": b"", "headers": pairs, "url_route": {"kwargs": {}}}
        socket = ApplicationCommunicator(BrandNew.as_asgi(), scope)
        await socket.send_input({"type": "websocket.connect"})
        while (message := await socket.receive_output(30))["type"] != "websocket.close":
            pass
        return message["code"]

    settings.UNO_ACCESS = "members"
    callers = [{}, {"Authorization": "Token wrong"}, token_of(player(is_guest=True)), token_of(player())]
    assert [close_code(headers) for headers in callers] == [4401, 4401, 4403, 1000]


def test_sockets_admit_members_and_those_with_a_seat_a_key_or_a_permit():
    match, shared, waiting = dealt(), finished(), lobby.create(player(), 2, rules())
    seated, stranger, member = match.users[0], player(is_guest=True), player()
    seated.is_guest, shared.share_key = True, "key"
    seated.save()
    shared.save()
    from_before = permit_in(Client().get("/"))
    with web_processes(UNO_ACCESS="members") as (web,):
        for outsider in ({}, browser_of(stranger)[1], token_of(stranger)):
            assert web.connect(match, headers=outsider).closed() == 4404
            assert web.connect(match, query="share=key", headers=outsider).closed() == 4404
            assert web.open_socket("/ws/page/", headers=outsider).closed() == 4400
        assert web.open_socket(from_before).closed() == 4400

        web.watch(shared, query="share=key")
        own = web.watch(match, headers=browser_of(seated)[1])
        assert own.ask({"id": "a", "seen": 1, "type": "play", "card": "R1"}) == {"reply": "a", "seq": 2}
        invited = permit_in(web.http.get(f"/m/{waiting.id}/?invite={waiting.invite_key}"))
        assert web.open_socket(invited).next("changed")["changed"] == "waiting_room"

        cookie = browser_of(member)[1]
        home = permit_in(web.http.get("/", headers=cookie))
        assert web.open_socket(home, headers=cookie).next("changed")
        assert web.open_socket(home).closed() == 4401
        watching = web.watch(match, member)
        security.suspend(member)
        assert watching.closed() == 4401
        assert web.open_socket(home, headers=cookie).closed() == 4401
