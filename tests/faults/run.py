"""Keeps tables playing while faults are dealt, then lets them end and gathers the evidence."""

import asyncio
import itertools
import time
from collections import Counter
from contextlib import suppress
from random import Random

import httpx

from tests.faults.checker import Evidence, Record
from tests.faults.players import Player
from tests.fixtures.site import wait_for

TURN_SECONDS = 10
RATED = {"preset": "party", "turn_seconds": TURN_SECONDS}
SHORT = {**RATED, "target": 60, "closing_ms": 200}
# People, bots and rules. Bots and the closing window need the sweep.
KINDS = [(4, [], RATED), (4, [], SHORT), (3, ["basic"], SHORT)]
PATIENCE_SECONDS = 90


class Table:
    """One group of people, who play match after match."""

    def __init__(self, run, accounts, bots, rules):
        self.run, self.accounts, self.bots, self.rules = run, accounts, bots, rules
        self.players = []
        self.records = []

    @property
    def moves(self):
        """As the slowest of its clients knows them."""
        return sum(min(diary.seq for diary in record.diaries) for record in self.records)

    async def play(self):
        while not self.run.ending:
            rated = self.rules == RATED
            table = {"seats": len(self.accounts) + len(self.bots), "rules": self.rules, "bots": self.bots}
            host, *guests = self.accounts
            match = (await self.post(host, "matches/", {**table, "rated": rated})).raise_for_status().json()["id"]
            for guest in guests:
                await self.post(guest, f"matches/{match}/join/", {})
            run = self.run
            self.players = [
                Player(run.host, match, each, Random(run.random.random()), run.think) for each in self.accounts
            ]
            diaries = [player.diary for player in self.players]
            self.records.append(Record(match, [each.username for each in self.accounts], rated, diaries))
            if run.ending:
                self.resign()
            await asyncio.gather(*(player.play() for player in self.players))

    async def post(self, account, path, body):
        while True:
            with suppress(httpx.TransportError):
                response = await self.run.http.post(path, json=body, headers=account.headers)
                assert response.status_code != 500, response.text
                if response.status_code < 500:
                    return response
            await asyncio.sleep(0.3)

    def resign(self):
        for player in self.players:
            player.resign()


class Run:
    def __init__(self, host, tables=3, seed=1, think=0.05, report=print):
        self.host, self.think, self.report = host, think, report
        self.random = Random(seed)
        self.ending = False
        self.dealt = Counter()
        self.stalls = []
        names = [f"p{seed}-{number}" for number in range(4 * tables)]
        accounts = host.site.accounts(*names)
        self.tables = [
            Table(self, accounts[4 * number :][:people], bots, rules)
            for number, (people, bots, rules) in zip(range(tables), itertools.cycle(KINDS))
        ]

    def faults(self, count):
        """Each part in turn, then the sockets. Every third time round, parts with no twin stay down for over a turn."""
        turns = itertools.cycle((*self.host.parts, "sockets"))
        for number, part in zip(range(count), turns, strict=False):
            long = number // (len(self.host.parts) + 1) % 3 == 1 and "-" not in part
            yield part, TURN_SECONDS + 2 if long else self.random.uniform(0, 0.5)

    async def deal(self, fault):
        part, seconds = fault
        self.dealt[part] += 1
        if part == "sockets":
            for player in (player for table in self.tables for player in table.players):
                await asyncio.sleep(self.random.uniform(0, self.think))
                player.drop()
        else:
            await asyncio.to_thread(self.host.crash, part, seconds)

    def through(self, faults, deal=None):
        asyncio.run(self._through(faults, deal or self.deal))
        records = [record for table in self.tables for record in table.records]
        with suppress(AssertionError):  # The checker says what is missing.
            wait_for(lambda: (found := Evidence.gather(self.host.site, records)).ratings == found.owed_ratings)
        return Evidence.gather(self.host.site, records)

    async def _through(self, faults, deal):
        base = f"{self.host.url}/api/v1/"
        async with httpx.AsyncClient(base_url=base, verify=self.host.tls or True, trust_env=False) as self.http:
            playing = asyncio.gather(*(table.play() for table in self.tables))
            await self.progress(playing)
            for number, fault in enumerate(faults, 1):
                await deal(fault)
                began = time.monotonic()
                moving = await self.progress(playing)
                self.report(f"{number}: {fault[0]}; every table was moving again in {time.monotonic() - began:.1f} s")
                if not moving:
                    self.stalls.append(f"a table was stuck after fault {number}, {fault[0]}")
                    break
            self.ending = True
            for table in self.tables:
                table.resign()
            with suppress(TimeoutError):
                await asyncio.wait_for(playing, PATIENCE_SECONDS)

    async def progress(self, playing):
        """Waits until the site is whole, and every table has made a dozen more moves."""
        before = [table.moves for table in self.tables]
        give_up = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up:
            if playing.done():
                playing.result()
            moved = all(table.moves >= then + 12 for table, then in zip(self.tables, before, strict=True))
            if moved and await asyncio.to_thread(self.host.healthy):
                return True
            await asyncio.sleep(self.random.uniform(0.05, 0.2))
        return False


def summary(evidence):
    diaries = [diary for record in evidence.records for diary in record.diaries]
    rows = [row for record in evidence.records for row in record.rows]
    return {
        "matches": len(evidence.records),
        "rated": sum(record.rated for record in evidence.records),
        "moves": len(rows),
        "jump-ins": sum(row[3]["type"] == "jump_in" for row in rows),
        "races lost": sum(answer == "too_late" for diary in diaries for _, answer in set(diary.answers)),
        "commands resent": sum(diary.repeats for diary in diaries),
        "fresh clocks": sum(event.get("reason") == "outage" for row in rows for event in row[4]),
    }
