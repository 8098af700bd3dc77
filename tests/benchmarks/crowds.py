"""Crowds of phones against one web process: python -m tests.benchmarks.crowds SCENARIO [--size N]

An unrelated table makes ten moves a second throughout, from a process of its own.
"""

import argparse
import asyncio
import gc
import json
import multiprocessing
import resource
import time
from contextlib import asynccontextmanager, suppress
from functools import partial

import uvloop

from tests.benchmarks.phones import Phone
from tests.benchmarks.tables import seat_tables
from tests.fixtures.site import Site

PATIENCE_SECONDS = 120
SIGN_IN = """
import json, secrets
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from engine import read_rules
from matches.accounts.models import User
from matches.service import lobby
from matches.tournaments.services import entries, planning, rounds

def sign_in(user):
    session = SessionStore()
    session[SESSION_KEY], session[HASH_SESSION_KEY] = str(user.pk), user.get_session_auth_hash()
    session[BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session.create()
    return session.session_key

with transaction.atomic():
    users = [User.objects.create(username="phone" + secrets.token_hex(6)) for _ in range({size})]
    made = {{"sessions": list(map(sign_in, users))}}
    {more}
print(json.dumps(made))
"""
TOURNAMENT = """boss = User.objects.create(username="boss", is_staff=True)
    tournament = planning.create(boss, {"name": "Crowd", "rules": read_rules({}).as_json()})
    for user in users:
        entries.enter(tournament, boss, user)
    rounds.draft(tournament, boss)
    made |= {"boss": sign_in(boss), "url": tournament.get_absolute_url()}"""
TABLES = """rules = read_rules({"turn_seconds": 3600})
    made["matches"] = [lobby.seat_match(users[n : n + 4], rules).id for n in range(0, len(users), 4)]"""


def play_beside(table, stop, results):
    async def play():
        moves = []
        while not stop.is_set():
            with suppress(OSError, RuntimeError, TimeoutError):  # The site may have been killed.
                table.sockets = []
                await table.connect()
                while not stop.is_set():
                    moves.append((time.time(), await table.move()))
                    await asyncio.sleep(0.1)
            await asyncio.sleep(0.25)
        return moves

    results.put(uvloop.run(play()))


class Bystanders:
    def __init__(self, site):
        self.stop, self.results = multiprocessing.Event(), multiprocessing.Queue()
        arguments = (*seat_tables(site, 1), self.stop, self.results)
        multiprocessing.Process(target=play_beside, args=arguments, daemon=True).start()

    def report(self, began, ended):
        self.stop.set()
        latencies = sorted(1000 * took for at, took in self.results.get(timeout=60) if began <= at <= ended)
        figures = {"p50_ms": latencies[len(latencies) // 2], "p99_ms": latencies[int(len(latencies) * 0.99)]}
        return {"moves": len(latencies), **{name: round(value) for name, value in figures.items()}}


@asynccontextmanager
async def phones_for(site, sessions):
    phones = [Phone(site, session) for session in sessions]
    try:
        async with asyncio.timeout(PATIENCE_SECONDS * 2):
            yield phones
    finally:
        await asyncio.gather(*(phone.close() for phone in phones))


async def by_twenties(works):
    """Setting up is not measured, and so is gentle."""
    gate = asyncio.Semaphore(20)

    async def run(work):
        async with gate:
            await work

    await asyncio.gather(*map(run, works))


async def until(condition):
    while not condition():
        await asyncio.sleep(0.05)


async def go_to_table(phone):
    await phone.sit_down(await phone.destination)


def begin():
    Phone.statuses.clear()
    Phone.socket_attempts = 0
    return time.time()


def timeouts(site):
    return site.sql("""SELECT count(*) FROM matches_entry WHERE events @> '[{"type": "timed_out"}]'""")[0][0]


async def start(site, size, cold=False):
    """Entrants open the tournament's page for the first time, and wait there. The organiser presses Start."""
    made = json.loads(site.shell(SIGN_IN.format(size=size, more=TOURNAMENT)))
    async with phones_for(site, [made["boss"], *made["sessions"]]) as (boss, *phones):
        await by_twenties(phone.visit(made["url"]) for phone in phones)
        await asyncio.gather(*(phone.connected.wait() for phone in phones))
        await asyncio.sleep(2)
        for phone in phones if cold else ():
            phone.cache.clear()
        began = begin()
        pressed = boss.visit(made["url"] + "organise/order/", method="POST", data={"type": "start", "round": 1})
        await asyncio.gather(pressed, *map(go_to_table, phones))
        await until(lambda: all(phone.hand_shown_at for phone in phones))
        ended = max(phone.hand_shown_at for phone in phones)
        await asyncio.sleep(5)
    [(shuffled,)] = site.sql("SELECT count(*) FROM matches_seat WHERE entropy <> ''")
    last_told = max(phone.told_at for phone in phones) - began
    figures = {"last_told_s": round(last_told, 1), "last_hand_s": round(ended - began, 1), "added_randomness": shuffled}
    return began, ended, figures | {"timed_out": timeouts(site)}


async def crash(site, size):
    """Everything is killed under tables full of browsers, and `up` is started again."""
    made = json.loads(site.shell(SIGN_IN.format(size=size, more=TABLES)))

    async def sit(phone, match):
        api = f"/api/v1/matches/{match}/"
        urls = {"socket": f"/ws/matches/{match}/?social=1&lang=en", "chat": api + "chat/", "rounds": api + "rounds/"}
        phone.meanwhile(phone.play(urls, 1, moves=False))
        await phone.connected.wait()
        await asyncio.sleep(0.05)
        await until(lambda: not phone.asking)

    async with phones_for(site, made["sessions"]) as phones:
        await by_twenties(sit(phone, made["matches"][n // 4]) for n, phone in enumerate(phones))
        await asyncio.sleep(5)
        site.kill()
        killed = begin()
        await asyncio.to_thread(site.start)
        await until(lambda: all(phone.connected_at > killed and phone.connected.is_set() for phone in phones))
        answered, ended = (pick(phone.connected_at for phone in phones) for pick in (min, max))
        await asyncio.sleep(30)
    figures = {"down_s": round(answered - killed, 1), "all_back_s": round(ended - answered, 1)}
    return answered, ended + 30, figures | {"attempts": Phone.socket_attempts}


async def queue(site, size):
    """Everybody presses "Find opponents" at once, for a table of two."""
    made = json.loads(site.shell(SIGN_IN.format(size=size, more="")))

    async def wait_and_play(phone):
        page = await phone.visit("/queue/join/", method="POST", data={"preset": "party", "size": 2})
        assert "Looking for opponents" in page
        await go_to_table(phone)

    async with phones_for(site, made["sessions"]) as phones:
        await by_twenties(phone.visit("/queue/") for phone in phones)
        began = begin()
        await asyncio.gather(*map(wait_and_play, phones))
        await until(lambda: all(phone.hand_shown_at for phone in phones))
        ended = time.time()
    seated = site.sql("""SELECT extract(epoch FROM m.created_at)::float FROM matches_seat s
        JOIN matches_match m ON m.id = s.match_id WHERE m.origin = 'queue' ORDER BY s.user_id""")
    told = max(phone.told_at - at for phone, (at,) in zip(phones, seated, strict=True))
    figures = {"slowest_told_s": round(told, 1), "last_hand_s": round(ended - began, 1)}
    return began, ended, figures | {"timed_out": timeouts(site)}


SCENARIOS = {
    "start": (start, 400),
    "cold_start": (partial(start, cold=True), 400),
    "crash": (crash, 2000),
    "queue": (queue, 200),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", choices=SCENARIOS)
    parser.add_argument("--size", type=int, help="the number of phones")
    options = parser.parse_args()
    scenario, usual_size = SCENARIOS[options.scenario]
    size = options.size or usual_size
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # The load's own pauses would count as the server's.
    with Site(UNO_RATE_LIMITS="on") as site:
        bystanders = Bystanders(site)
        began, ended, figures = uvloop.run(scenario(site, size))
        figures |= {"statuses": dict(Phone.statuses), "unrelated_table": bystanders.report(began, ended)}
        print(json.dumps({"name": options.scenario, "phones": size, **figures}))
        assert "Traceback" not in site.log or options.scenario == "crash", site.log


if __name__ == "__main__":
    main()
