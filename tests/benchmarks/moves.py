"""Moves on real sockets against `manage.py up`, with fsync on: python -m tests.benchmarks.moves [SCENARIO...]

As in the peer's benchmark, the web process has core 0, the load has core 1, and PostgreSQL may use either.
"""

import argparse
import asyncio
import gc
import json
import os
import resource
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager

import uvloop

from tests.benchmarks import peers
from tests.benchmarks.tables import connect_all, play_all, seat_tables
from tests.fixtures.site import ROOT, Site, wait_for

ALIGN_DEADLINES = """
import random
from engine import Command
from matches.service import play
for match in {matches!r}:
    more = {second} + random.randrange(1000) - play.state_of(match).deadline
    play.submit_blocking(match, Command("add_time", ms=more))
"""
COLD_LOADS = """
import json, time
from matches import store
spent = {{20: 0, 2000: 0}}
for offset in list(range(100)) * 3:
    for match in {matches!r}:
        for seq in spent:
            began = time.perf_counter()
            store.state_at(match, seq + offset)
            spent[seq] += time.perf_counter() - began
print(spent[2000] / spent[20])
"""


@contextmanager
def pinned(site):
    cores = os.sched_getaffinity(0)
    site.child("web").cpu_affinity([min(cores)])
    os.sched_setaffinity(0, {max(cores)})
    gc.disable()  # The load's own pauses would count as the server's.
    try:
        yield
    finally:
        gc.enable()
        os.sched_setaffinity(0, cores)


def megabytes(site):
    return round(site.child("web").memory_info().rss / 1e6)


async def fifty_tables(site, seconds, pause):
    tables = seat_tables(site, 50)
    with pinned(site):
        await connect_all(tables)
        await play_all(site, tables, 1)
        return await play_all(site, tables, seconds, pause)


async def throughput(site, options):
    result = await fifty_tables(site, 8, 0)
    if options.peers:
        peer = peers.boardgame_io("pg-50", "mem-50")
        others = {name: each["moves_s"] for name, each in peer.items()} | {"pgbench": peers.pgbench(site, 50, 8)}
        result |= {
            name: {"moves_s": rate, "ratio": round(result["moves_s"] / rate, 2)} for name, rate in others.items()
        }
    return result


def against(checkout, pairs):
    """Throughput here and in another checkout, by turns, so that drift in the machine touches both alike."""
    command = [sys.executable, "-m", "tests.benchmarks.moves", "throughput", "--no-peers"]
    runs = [
        [json.loads(subprocess.check_output(command, cwd=folder))["moves_s"] for folder in (ROOT, checkout)]
        for _ in range(pairs)
    ]
    return {"moves_s": runs, "ratio": round(statistics.median(here / there for here, there in runs), 2)}


async def latency(site, options):
    result = await fifty_tables(site, 20, 0.5)
    if options.peers:
        p99 = peers.boardgame_io("pg-50-paced")["pg-50-paced"]["p99_ms"]
        result["pg-50-paced"] = {"p99_ms": p99, "ratio": round(result["p99_ms"] / p99, 2)}
    return result


async def long_match(site, options):
    """Young and old matches take turns, so that drift in the machine touches both alike."""
    tables = seat_tables(site, 20)
    young, old = tables[:10], tables[10:]

    async def reach(table, seq):
        while table.seq < seq:
            await table.move()

    with pinned(site):
        await connect_all(tables)
        await asyncio.gather(*(reach(table, 10) for table in young), *(reach(table, 1990) for table in old))
        pairs = [(await a.move(), await b.move()) for _ in range(20) for a, b in zip(young, old, strict=True)]
        await asyncio.gather(*(reach(table, 2100) for table in old))
    early, late = (statistics.median(each) * 1000 for each in zip(*pairs, strict=True))
    cold = float(site.shell(COLD_LOADS.format(matches=[table.match for table in old])))
    return {
        "move_20_ms": round(early, 2),
        "move_2000_ms": round(late, 2),
        "ratio": round(late / early, 2),
        "uncached_load_ratio": round(cold, 2),
    }


async def crowd(site, options):
    """Two waves of matches, played and ended, to show what memory does."""
    result = {"tables": options.tables, "idle_MB": megabytes(site), "waves": []}
    for _ in range(2):
        tables = seat_tables(site, options.tables)
        with pinned(site):
            await connect_all(tables)
            wave = await play_all(site, tables, 30, 3) | {"web_MB": megabytes(site)}
            await asyncio.gather(*(table.resign() for table in tables))
        for table in tables:
            table.close()
        await asyncio.sleep(15)
        wait_for(lambda: not site.sql("SELECT 1 FROM matches_match WHERE ended_at IS NULL"), "results", 120)
        result["waves"].append(wave | {"after_MB": megabytes(site)})
    return result


async def deadlines(site, options):
    matches = [table.match for table in seat_tables(site, 1000, turn_seconds=30)]
    [(latest,)] = site.sql("SELECT max(due_at) FROM matches_match")
    second = latest + 1000
    site.shell(ALIGN_DEADLINES.format(matches=matches, second=second))
    time.sleep(max(0, second / 1000 - time.time()))
    wait_for(lambda: site.sql("SELECT count(*) FROM matches_match WHERE head > 2") == [(1000,)], "the timeouts")
    committed = time.time() - second / 1000
    time.sleep(2)
    late = site.sql(
        """SELECT t.at - (a.events -> 0 ->> 'deadline')::bigint FROM matches_entry t
        JOIN matches_entry a ON a.match_id = t.match_id AND a.seq = 2
        WHERE t.command ->> 'type' = 'timeout'"""
    )
    assert site.sql("SELECT DISTINCT head FROM matches_match") == [(3,)]
    return {
        "fired": len(late),
        "latest_ms": max(late)[0],
        "all_committed_s_after_the_second_began": round(committed, 2),
    }


SCENARIOS = {each.__name__: each for each in (throughput, latency, long_match, crowd, deadlines)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=", ".join(SCENARIOS))
    parser.add_argument("--tables", type=int, default=1000, help="for crowd")
    parser.add_argument("--no-peers", dest="peers", action="store_false")
    parser.add_argument("--against", metavar="CHECKOUT", help="compare throughput with another version's")
    parser.add_argument("--pairs", type=int, default=5, help="for --against")
    options = parser.parse_args()
    if options.against:
        print(json.dumps(against(options.against, options.pairs)))
        return
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for name in options.scenarios or SCENARIOS:
        with Site() as site:
            assert site.sql("SELECT current_setting('fsync'), current_setting('synchronous_commit')") == [("on", "on")]
            print(json.dumps({"name": name, **uvloop.run(SCENARIOS[name](site, options))}), flush=True)


if __name__ == "__main__":
    main()
