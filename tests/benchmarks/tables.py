"""The load: four-seat `classic` tables on real sockets, each seat logged in with a token of its own."""

import asyncio
import json
import random
import time

import orjson
from picows import WSListener, WSMsgType, ws_connect

SEATS = 4
PATIENCE_SECONDS = 30

SEAT_TABLES = """
import json, secrets
from django.db import transaction
from engine import read_rules
from matches.service import lobby
from matches.accounts.services import tokens
from matches.accounts.models import User
made = []
with transaction.atomic():
    for _ in range({count}):
        users = [User.objects.create(username="load" + secrets.token_hex(6)) for _ in range(4)]
        match = lobby.seat_match(users, read_rules({rules!r}))
        made.append([match.id, [tokens.issue(user) for user in users]])
print(json.dumps(made))
"""


def seat_tables(site, count, **rules):
    """The target is high and the clock long, so that no match ends or times out under the benchmark."""
    rules = {"preset": "classic", "target": 5000, "turn_seconds": 3600, **rules}
    return [Table(site, *made) for made in json.loads(site.shell(SEAT_TABLES.format(count=count, rules=rules)))]


class Socket(WSListener):
    def __init__(self, table):
        self.table = table
        self.seq = None
        self.view = None

    def on_ws_connected(self, transport):
        self.transport = transport

    def on_ws_frame(self, transport, frame):
        if frame.msg_type != WSMsgType.TEXT:
            return
        sent = orjson.loads(frame.get_payload_as_memoryview())
        if "view" in sent:
            if self.seq is not None and sent["seq"] != self.seq + 1:
                self.table.fail(f"frame {sent['seq']} came after {self.seq}")
            self.seq, self.view = sent["seq"], sent["view"]
            self.table.heard()
        elif "code" in sent:
            self.table.fail(sent["message"])

    def on_ws_disconnected(self, transport):
        self.table.fail("a socket closed")


class Table:
    def __init__(self, site, match, tokens):
        self.url, self.match, self.tokens = f"{site.ws_url}/ws/matches/{match}/", match, tokens
        self.sockets = []
        self.random = random.Random(match)
        self.all_heard = None

    @property
    def seq(self):
        return self.sockets[0].seq

    def expect_frames(self):
        self.waiting, self.all_heard = SEATS, asyncio.get_running_loop().create_future()
        return self.all_heard

    def heard(self):
        self.waiting -= 1
        if self.waiting == 0:
            self.all_heard.set_result(time.perf_counter())

    def fail(self, why):
        if self.all_heard and not self.all_heard.done():
            self.all_heard.set_exception(RuntimeError(f"{self.match}: {why}"))

    async def connect(self):
        heard = self.expect_frames()
        for token in self.tokens:
            headers = {"Authorization": f"Token {token}"}
            _, socket = await ws_connect(lambda: Socket(self), self.url, extra_headers=headers)
            self.sockets.append(socket)
        await asyncio.wait_for(heard, PATIENCE_SECONDS)

    def close(self):
        for socket in self.sockets:
            socket.transport.disconnect()

    async def send(self, socket, command):
        """Seconds from sending to the last of the four seats having its frame."""
        heard, began = self.expect_frames(), time.perf_counter()
        socket.transport.send(WSMsgType.TEXT, orjson.dumps({**command, "id": str(socket.seq), "seen": socket.seq}))
        return await heard - began

    async def move(self):
        """One move by the seat on turn. The `ready` commands between rounds take time but aren't counted."""
        if self.sockets[0].view["phase"] == "round_over":
            for socket in self.sockets:
                await self.send(socket, {"type": "ready"})
        socket = self.sockets[self.sockets[0].view["turn"]]
        options = socket.view["options"]
        plays = [option for option in options if option["type"] == "play"]
        return await self.send(socket, {**self.random.choice(plays), "uno": True} if plays else options[0])

    async def play(self, seconds, pause=0.0):
        """The latency of every move. Pauses are from half to one and a half times `pause`."""
        latencies, stop = [], time.perf_counter() + seconds
        await asyncio.sleep(pause * self.random.random())
        while time.perf_counter() < stop:
            latencies.append(await self.move())
            if pause:
                await asyncio.sleep(pause * (0.5 + self.random.random()))
        return latencies

    async def resign(self):
        for socket in self.sockets[1:]:
            await self.send(socket, {"type": "resign"})


async def connect_all(tables):
    for first in range(0, len(tables), 25):
        await asyncio.gather(*(table.connect() for table in tables[first : first + 25]))


async def play_all(site, tables, seconds, pause=0.0):
    """Fails if a frame is lost, late or out of order, or if the log doesn't hold exactly what the seats were told."""
    web = site.child("web")
    cpu, began = sum(web.cpu_times()[:2]), time.perf_counter()
    async with asyncio.timeout(seconds + PATIENCE_SECONDS):
        played = await asyncio.gather(*(table.play(seconds, pause) for table in tables))
    took, cpu = time.perf_counter() - began, sum(web.cpu_times()[:2]) - cpu
    logged = dict(site.sql("SELECT match_id, count(*) FROM matches_entry GROUP BY 1"))
    assert all(logged[table.match] == table.seq for table in tables)
    latencies = sorted(latency * 1000 for each in played for latency in each)
    return {
        "moves": len(latencies),
        "moves_s": round(len(latencies) / took),
        "p50_ms": round(latencies[len(latencies) // 2], 2),
        "p99_ms": round(latencies[int(len(latencies) * 0.99)], 2),
        "web_cpu_ms": round(cpu * 1000 / len(latencies), 3),
    }
