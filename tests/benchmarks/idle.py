"""What a site costs with nobody on it: python -m tests.benchmarks.idle [--against CHECKOUT]

CPU is that of `up` and all under it, PostgreSQL included. Memory is their proportional set size, in which a shared page
counts once. With --against, both sites idle side by side. Then each in turn is timed on timeouts and bots' moves.
"""

import argparse
import json
import sys
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from tests.fixtures.site import PASSWORD, ROOT, Site

PACE = 1200
SETTLE_SECONDS = 5
TABLES = 6
# Each row's time, and the events of the row before it.
ROWS = """SELECT actor, at, lag(at) OVER log, lag(events) OVER log FROM matches_entry
          WINDOW log AS (PARTITION BY match_id ORDER BY seq)"""


def cpu_seconds(site):
    spent = Counter()
    for process in site.processes():
        words = process.cmdline()
        part = next((word for word in ("web", "clock", "chores", "beat", "up") if word in words), "postgres")
        spent[part] += sum(process.cpu_times()[:4])  # With that of children that have ended.
    return spent


def lateness(site, seconds):
    """Milliseconds by which timeouts and bots' moves came after their time, at tables where the person never moves."""
    api, account = site.api(), {"username": "idler", "password": PASSWORD}
    api.post("accounts/", json=account).raise_for_status()
    api.headers["Authorization"] = f"Token {api.post('tokens/', json=account).json()['token']}"
    for _ in range(TABLES):
        table = {"seats": 3, "rules": {"preset": "classic", "turn_seconds": 2}, "bots": ["basic", "basic"]}
        api.post("matches/", json=table).raise_for_status()
        time.sleep(0.13)
    time.sleep(seconds)
    late = {"timeouts": [], "bots": []}
    for actor, at, before, events in site.sql(ROWS):
        deadlines = [event["deadline"] for event in events or [] if event["type"] == "turn_began"]
        if deadlines and actor == "clock":
            late["timeouts"].append(at - deadlines[-1])
        elif deadlines:
            late["bots"].append(at - before - PACE)
    return {kind: {"count": len(ms), "median": median(ms), "worst": max(ms)} for kind, ms in late.items()}


def measure(checkouts, seconds):
    figures = {name: {} for name in checkouts}
    with ExitStack() as stack:
        sites = {}
        for name, checkout in checkouts.items():
            site = sites[name] = stack.enter_context(
                Site([sys.executable, checkout / "manage.py"], UNO_BOT_PACE_MS=PACE)
            )
            site.stop()
            began = time.monotonic()
            site.start()
            figures[name]["seconds_to_start_again"] = round(time.monotonic() - began, 1)
        time.sleep(SETTLE_SECONDS)
        before = {name: cpu_seconds(site) for name, site in sites.items()}
        time.sleep(seconds)
        for name, site in sites.items():
            spent = cpu_seconds(site) - before[name]
            figures[name] |= {
                "cpu_seconds_a_minute": round(spent.total() * 60 / seconds, 2),
                "by_part": {part: round(each * 60 / seconds, 2) for part, each in spent.items()},
                "megabytes": round(sum(process.memory_full_info().pss for process in site.processes()) / 1e6),
            }
        for name, site in sites.items():
            figures[name]["ms_late"] = lateness(site, 9)
            site.stop()
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="CHECKOUT", type=Path, help="compare with another version")
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    figures = measure(
        {"this": ROOT} | ({"other": options.against.resolve()} if options.against else {}), options.seconds
    )
    for name, each in figures.items():
        print(name, json.dumps(each))
    if options.against:
        this, other = (each["cpu_seconds_a_minute"] for each in figures.values())
        print(f"CPU: {this / other:.2f} of the other's")


if __name__ == "__main__":
    main()
