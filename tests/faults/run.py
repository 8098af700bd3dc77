"""Keeps tables playing while faults are dealt, then lets them end and gathers the evidence."""

import asyncio
import itertools
import time
from collections import Counter
from contextlib import suppress
from random import Random

import httpx
import psycopg

from tests.faults.checker import Evidence, Record
from tests.faults.crowd import ROUNDS, Queue, Tournaments
from tests.faults.players import Player
from tests.faults.seating import Seating
from tests.fixtures.site import wait_for

TURN_SECONDS = 10
RATED = {"preset": "party", "turn_seconds": TURN_SECONDS}
SHORT = {**RATED, "target": 60, "closing_ms": 200}
# People, bots and rules. Bots and the closing window need the sweep.
KINDS = [(4, [], RATED), (4, [], SHORT), (3, ["basic"], SHORT)]
PATIENCE_SECONDS = 90
ENTRANTS, QUEUERS = 6, 4
MOVES_AFTER_A_FAULT = 4
# Faults that need no process to start again.
UPSETS = ("sockets", "connection", "lock")
LONG_EVERY = 7
# One that is in a transaction, if there is one, as that has most to lose.
CUT_A_CONNECTION = """
SELECT pg_terminate_backend(pid) FROM (
    SELECT pid FROM pg_stat_activity WHERE usename = current_user AND datname = current_database()
    AND pid <> pg_backend_pid() ORDER BY backend_xid IS NULL, random() LIMIT 1) victim
"""
LOCK_A_MATCH = """
SELECT FROM matches_match WHERE status IN ('open', 'running') ORDER BY random() LIMIT 1 FOR NO KEY UPDATE
"""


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
            run = self.run
            opened = await run.ask(host, "POST", "matches/", json={**table, "rated": rated})
            match = opened.raise_for_status().json()["id"]
            for guest in guests:
                await run.ask(guest, "POST", f"matches/{match}/join/", json={})
            self.players = [
                Player(run.host, match, each, Random(run.random.random()), run.think) for each in self.accounts
            ]
            diaries = [player.diary for player in self.players]
            self.records.append(Record(match, [each.username for each in self.accounts], rated, diaries))
            if run.ending:
                self.resign()
            await asyncio.gather(*(player.play() for player in self.players))

    def resign(self):
        for player in self.players:
            player.resign()


class Run:
    def __init__(self, host, tables=3, seed=1, think=0.05, report=print, crowds=True):
        self.host, self.think, self.report = host, think, report
        self.random = Random(seed)
        self.ending = False
        self.dealt = Counter()
        self.stalls = []
        names = [f"p{seed}-{number}" for number in range(4 * tables + ENTRANTS + QUEUERS)]
        accounts = host.site.accounts(*names)
        self.tables = [
            Table(self, accounts[4 * number :][:people], bots, rules)
            for number, (people, bots, rules) in zip(range(tables), itertools.cycle(KINDS))
        ]
        self.crowds = []
        if crowds:
            (organiser,) = host.site.accounts(f"organiser{seed}", staff=True)
            self.crowds = [
                Tournaments(self, accounts[4 * tables :][:ENTRANTS], organiser),
                Queue(self, accounts[-QUEUERS:]),
            ]
        self.groups = [*self.tables, *self.crowds]
        self.last_moved = {}

    async def ask(self, account, method, path, **request):
        """Until the site answers."""
        while True:
            with suppress(httpx.TransportError):
                response = await self.http.request(method, path, headers=account.headers, **request)
                assert response.status_code != 500, f"{method} {path}: {response.text}"
                if response.status_code < 500:
                    return response
            await asyncio.sleep(0.3)

    def faults(self, count):
        """Each part in turn, and an upset after each. Now and then, parts with no twin stay down for over a turn."""
        parts, upsets = itertools.cycle(self.host.parts), itertools.cycle(UPSETS)
        for number in range(count):
            part = next(upsets if number % 2 else parts)
            long = number // (2 * len(self.host.parts)) % LONG_EVERY == 1 and "-" not in part and part not in UPSETS
            yield part, TURN_SECONDS + 2 if long else self.random.uniform(0, 0.5)

    async def deal(self, fault):
        part, seconds = fault
        self.dealt[part] += 1
        if part == "sockets":
            for player in (player for group in self.groups for player in group.players):
                await asyncio.sleep(self.random.uniform(0, self.think / 4))
                player.drop()
        elif part in UPSETS:
            await asyncio.to_thread(
                self.upset_database, CUT_A_CONNECTION if part == "connection" else LOCK_A_MATCH, seconds
            )
        else:
            await asyncio.to_thread(self.host.crash, part, seconds)

    def upset_database(self, sql, seconds):
        with psycopg.connect(self.host.site.conninfo) as connection:
            connection.execute(sql)
            time.sleep(seconds)

    def through(self, faults, deal=None):
        asyncio.run(self._through(faults, deal or self.deal))
        records = [record for group in self.groups for record in group.records]
        with suppress(AssertionError):  # The checker says what is missing.
            wait_for(lambda: (found := Evidence.gather(self.host.site, records)).ratings == found.owed_ratings)
        evidence = Evidence.gather(self.host.site, records)
        if self.crowds:
            names = [caller.username for crowd in self.crowds for caller in crowd.callers]
            evidence.seating = Seating.gather(
                self.host.site, names, self.crowds[0].ids, ROUNDS, ENTRANTS, self.standings
            )
        return evidence

    def standings(self, tournament):
        url = f"{self.host.url}/api/v1/tournaments/{tournament}/standings/"
        return httpx.get(url, verify=self.host.tls or True, trust_env=False, timeout=30).raise_for_status().json()

    async def _through(self, faults, deal):
        base = f"{self.host.url}/api/v1/"
        async with httpx.AsyncClient(base_url=base, verify=self.host.tls or True, trust_env=False) as self.http:
            playing = asyncio.gather(*(group.play() for group in self.groups))
            await self.progress(playing)
            for number, fault in enumerate(faults, 1):
                await deal(fault)
                began = time.monotonic()
                moving = await self.progress(playing)
                self.report(f"{number}: {fault[0]}; every table was moving again in {time.monotonic() - began:.1f} s")
                if not moving:
                    self.stalls.append(f"a table was stuck after fault {number}, {fault[0]}")
                    break
                if stuck := self.stuck_crowds():
                    self.stalls.append(f"{stuck} had made no move for {PATIENCE_SECONDS} s by fault {number}")
                    break
            self.ending = True
            for table in self.tables:  # The crowds' matches are short, and are played out.
                table.resign()
            with suppress(TimeoutError):
                await asyncio.wait_for(playing, PATIENCE_SECONDS)

    def stuck_crowds(self):
        now = time.monotonic()
        since = {crowd: self.last_moved.setdefault((crowd, crowd.frames), now) for crowd in self.crowds}
        return [type(crowd).__name__ for crowd in self.crowds if now - since[crowd] > PATIENCE_SECONDS]

    async def progress(self, playing):
        """Waits until the site is whole, and every table has made some more moves."""
        before = [table.moves for table in self.tables]
        give_up = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up:
            if playing.done():
                playing.result()
            moved = all(
                table.moves >= then + MOVES_AFTER_A_FAULT for table, then in zip(self.tables, before, strict=True)
            )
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
        "rounds of tournaments": len(evidence.seating.rounds) if evidence.seating else 0,
        "people waited for": sum(seat.awaited for seat in evidence.seating.seats) if evidence.seating else 0,
        "pauses": sum(row[3]["type"] == "pause" for row in rows),
        "moves": len(rows),
        "jump-ins": sum(row[3]["type"] == "jump_in" for row in rows),
        "races lost": sum(answer == "too_late" for diary in diaries for _, answer in set(diary.answers)),
        "commands resent": sum(diary.repeats for diary in diaries),
        "fresh clocks": sum(event.get("reason") == "outage" for row in rows for event in row[4]),
    }
