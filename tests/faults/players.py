"""Clients that race, repeat themselves and reconnect, and write down all that they were told."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field

from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus, WebSocketException

from tests.fixtures.playing import choose

# These say "not now", and the client sends the same command again.
TRY_AGAIN = ("unavailable", "rate_limited")
RESEND_SECONDS = 2


@dataclass
class Diary:
    """What one seat's client sent and was told."""

    seat: int | None = None
    frames: list = field(default_factory=list)  # (seq, events)
    view: dict | None = None
    sent: dict = field(default_factory=dict)  # id: command
    answers: list = field(default_factory=list)  # (id, seq or the refusal's code)
    statuses: set = field(default_factory=set)  # of refused handshakes
    repeats: int = 0
    entropy: str = ""  # if it was acknowledged

    @property
    def seq(self):
        return self.frames[-1][0] if self.frames else 0

    @property
    def over(self):
        return bool(self.view) and self.view["phase"] == "match_over"


class Player:
    def __init__(self, host, match, account, random, think, most_moves=None):
        self.url = f"ws{host.url.removeprefix('http')}/ws/matches/{match}/"
        self.options = {"additional_headers": account.headers, "ssl": host.tls, "proxy": None, "close_timeout": 0.1}
        self.random = random
        self.think = think
        self.most_moves = most_moves
        self.diary = Diary()
        self.unanswered = {}
        self.resigning = False
        self.socket = None
        self.news = asyncio.Event()

    async def play(self):
        """Returns when the match is over and every command has had its answer."""
        while not self.done:
            try:
                async with connect(f"{self.url}?after={self.diary.seq}", **self.options) as self.socket:
                    acting = asyncio.create_task(self.act())
                    try:
                        await self.listen()
                    finally:
                        acting.cancel()
            except InvalidStatus as error:
                self.diary.statuses.add(error.response.status_code)
            except (OSError, EOFError, WebSocketException):
                pass
            await asyncio.sleep(0 if self.done else 0.2)

    @property
    def done(self):
        return self.diary.over and not self.unanswered

    def drop(self):
        if self.socket:
            self.socket.transport.abort()

    def resign(self):
        self.resigning = True
        self.news.set()

    async def listen(self):
        async for text in self.socket:
            frame = json.loads(text)
            if "reply" in frame:
                self.diary.answers.append((frame["reply"], frame.get("code") or frame["seq"]))
                if frame.get("code") not in TRY_AGAIN:
                    self.unanswered.pop(frame["reply"], None)
                    self.news.set()
            elif frame.get("view") and "events" in frame:
                # A client that has missed nothing may be told the present state again, with no events.
                if frame["events"] or frame["seq"] != self.diary.seq:
                    self.diary.frames.append((frame["seq"], frame["events"]))
                self.diary.view, self.diary.seat = frame["view"], frame["view"]["seat"]
                self.news.set()
            if self.done:
                return

    async def act(self):
        acted_on = None
        with suppress(WebSocketException):
            await self.resend()
            while True:
                self.news.clear()
                view, seen = self.diary.view, self.diary.seq
                if view and not self.unanswered and not self.diary.over and (acted_on != seen or self.resigning):
                    acted_on = seen
                    if command := self.decide(view):
                        # Everyone thinks for as long, so a jump-in and the next turn arrive together.
                        await asyncio.sleep(self.think)
                        await self.send({**command, "id": f"c{len(self.diary.sent)}", "seen": seen})
                        continue
                try:
                    await asyncio.wait_for(self.news.wait(), RESEND_SECONDS)
                except TimeoutError:
                    await self.resend()

    def decide(self, view):
        if self.resigning or (self.most_moves and self.diary.seq >= self.most_moves):
            return None if view["seat"] in view["left"] else {"type": "resign"}
        return choose(view)

    async def send(self, command):
        self.diary.sent[command["id"]] = self.unanswered[command["id"]] = command
        await self.socket.send(json.dumps(command))
        if self.random.random() < 0.1:
            await self.resend()
        if self.random.random() < 0.05:  # And one that was accepted long ago.
            accepted = [name for name, answer in self.diary.answers[-20:] if isinstance(answer, int)]
            for name in accepted[:1]:
                self.diary.repeats += 1
                await self.socket.send(json.dumps(self.diary.sent[name]))

    async def resend(self):
        for command in list(self.unanswered.values()):
            self.diary.repeats += 1
            await self.socket.send(json.dumps(command))
