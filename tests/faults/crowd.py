"""Those who are given their seats: a tournament with its organiser, and the rated queue.

Half of them are people, who come by cookie and add randomness. The rest are programs, which come by token and know only
of matches that are running.
"""

import asyncio
import itertools
import secrets
from dataclasses import dataclass
from random import Random

from tests.faults.checker import Record
from tests.faults.players import Player

ROUNDS = 3
# Less than a long outage, so that time which isn't given back forfeits somebody.
WAIT_SECONDS = 10
CUP = {
    "name": "Cup of faults",
    "rules": {"preset": "party", "turn_seconds": WAIT_SECONDS, "hand_size": 5, "target": 1, "closing_ms": 200},
    "table_size": 3,
    "rounds": ROUNDS,
    "round_minutes": 2,
    "no_show_seconds": WAIT_SECONDS,
    "auto_advance": True,
    "break_seconds": 0,
}
QUEUE = {"preset": "party", "seats": 2}
# A rated match is to 500, so its players resign after so many moves.
QUEUE_MOVES = 20
POLL_SECONDS = 0.7


@dataclass(frozen=True)
class Caller:
    username: str
    headers: dict
    is_person: bool


def as_person(account, origin):
    csrf = secrets.token_hex(16)
    cookies = f"sessionid={account.session}; csrftoken={csrf}"
    return Caller(account.username, {"Cookie": cookies, "X-CSRFToken": csrf, "Origin": origin}, True)


class Crowd:
    def __init__(self, run, accounts):
        self.run = run
        self.callers = [
            Caller(each.username, each.headers, False) if number % 2 else as_person(each, run.host.url)
            for number, each in enumerate(accounts)
        ]
        self.playing = set()
        self.by_match = {}

    @property
    def players(self):
        return list(self.playing)

    @property
    def records(self):
        return list(self.by_match.values())

    @property
    def frames(self):
        return sum(diary.seq for record in self.records for diary in record.diaries)

    def is_new(self, caller, match):
        return match and not (match in self.by_match and caller.username in self.by_match[match].usernames)

    async def sit(self, caller, match, rated=False, most_moves=None):
        record = self.by_match.setdefault(match, Record(match, [], rated, []))
        player = Player(self.run.host, match, caller, Random(self.run.random.random()), self.run.think * 2, most_moves)
        record.usernames.append(caller.username)
        record.diaries.append(player.diary)
        if caller.is_person:
            entropy = secrets.token_hex(8)
            if (await self.run.ask(caller, "POST", f"matches/{match}/entropy/", json={"entropy": entropy})).is_success:
                player.diary.entropy = entropy
        self.playing.add(player)
        await player.play()
        self.playing.remove(player)


class Queue(Crowd):
    async def play(self):
        await asyncio.gather(*map(self.queue_up, self.callers))

    async def queue_up(self, caller):
        leaving = False
        while not leaving:
            leaving = self.run.ending
            answer = await self.run.ask(caller, "DELETE" if leaving else "POST", "queue/", json=QUEUE)
            if self.is_new(caller, match := answer.raise_for_status().json()["match"]):
                await self.sit(caller, match, rated=True, most_moves=QUEUE_MOVES)
            await asyncio.sleep(POLL_SECONDS)


class Tournaments(Crowd):
    """One after another. Round 1 is started from the desk or by API, in turn, and later rounds start by themselves."""

    def __init__(self, run, accounts, organiser):
        super().__init__(run, accounts)
        self.organiser = as_person(organiser, run.host.url)
        self.ids = []

    async def order(self, path, **body):
        return await self.run.ask(self.organiser, "POST", f"tournaments/{path}", json=body)

    async def play(self):
        for from_desk in itertools.cycle((True, False)):
            id = (await self.order("", **CUP)).raise_for_status().json()["id"]
            self.ids.append(id)
            for caller in self.callers:
                (await self.order(f"{id}/entrants/", username=caller.username)).raise_for_status()
                await self.run.ask(caller, "GET", "matches/", params={"mine": "true"})
            (await self.order(f"{id}/rounds/")).raise_for_status()
            finished = asyncio.Event()
            await asyncio.gather(
                *(self.start(id, from_desk) for _ in range(2)),  # A double tap.
                *(self.attend(caller, id, finished) for caller in self.callers),
                self.organise(id, finished),
            )
            if self.run.ending:
                return

    async def start(self, id, from_desk):
        if from_desk:
            desk = f"{self.run.host.url}/tournaments/{id}/organise/order/"
            assert (await self.run.ask(self.organiser, "POST", desk, data={"type": "start", "round": 1})).is_redirect
        else:
            (await self.order(f"{id}/rounds/1/start/")).raise_for_status()

    async def organise(self, id, finished):
        while (await self.run.ask(self.organiser, "GET", f"tournaments/{id}/")).json()["stage"] != "finished":
            await asyncio.sleep(2 * POLL_SECONDS)
            if self.run.random.random() < 0.4:  # Between rounds, both are refused.
                await self.order(f"{id}/orders/", type="pause")
                await self.order(f"{id}/orders/", type="resume")
        finished.set()

    async def attend(self, caller, id, finished):
        while not finished.is_set():
            if caller.is_person:
                page = await self.run.ask(caller, "GET", f"{self.run.host.url}/tournaments/{id}/me/")
                match = page.headers.get("HX-Redirect", "").strip("/").rpartition("/")[2]
            else:
                mine = await self.run.ask(caller, "GET", "matches/", params={"mine": "true", "status": "running"})
                match = next((each["id"] for each in mine.raise_for_status().json()["results"]), "")
            if self.is_new(caller, match):
                await self.sit(caller, match)
            await asyncio.sleep(POLL_SECONDS)
