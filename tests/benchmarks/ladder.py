"""Ladder, profile and history pages on a large site, beside a tenth of it: python -m tests.benchmarks.ladder

It runs on a throw-away PostgreSQL. Results are written straight into the tables: these pages never read the log.
"""

import argparse
import os
import random
import sys
import time
from datetime import timedelta
from statistics import median

import django
from django.conf import settings
from django.db import connection

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"


def fill(players, results):
    """Tables of 2 to 4. Player 0 sits at one in fifty: 2,000 of 100,000."""
    from django.utils import timezone

    from engine.rules import PRESETS
    from matches.accounts.models import User
    from matches.models import Match, Seat

    dice, start = random.Random(1), timezone.now() - timedelta(minutes=results)
    users = User.objects.bulk_create(User(username=f"player{i}") for i in range(players))
    common = {"rules": PRESETS["party"].as_json(), "ladder": "party", "rated": True, "status": "finished"}
    for first in range(0, results, 2000):
        matches, seats = [], []
        for number in range(first, min(first + 2000, results)):
            table, ended_at = dice.sample(users, dice.randint(2, 4)), start + timedelta(minutes=number)
            if number % 50 == 0 and users[0] not in table:
                table[dice.randrange(len(table))] = users[0]
            matches.append(match := Match(size=len(table), ended_at=ended_at, **common))
            seats += [
                Seat(match=match, number=i, user=user, place=i + 1, total=510 // (i + 1), rounds=6, ended_at=ended_at)
                for i, user in enumerate(table)
            ]
        Match.objects.bulk_create(matches)
        Seat.objects.bulk_create(seats)
    return users


def timed(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def measure(players, results):
    from django.test import Client
    from django.test.utils import CaptureQueriesContext
    from django.urls import reverse

    from matches.ladder import rebuilding
    from matches.ladder.services import rating, voiding
    from matches.models import Match

    def tidy():
        connection.cursor().execute("VACUUM ANALYZE")

    connection.cursor().execute("TRUNCATE accounts_user CASCADE")
    users, client, figures = fill(players, results), Client(), {}
    tidy()
    rating.rate_waiting()
    tidy()
    client.force_login(users[1])
    pages = {
        "ladder": "/ladder/",
        "ladder, last page": f"/ladder/?page={players // 50}",
        "ladder, search": "/ladder/?q=yer77",
        "ladder, find me": "/ladder/?me=1",
        "`GET ladder/`": "/api/v1/ladder/",
        "profile": "/players/player1/",
        "profile of the busiest player": "/players/player0/",
        "history": reverse("replays:history", args=["player1"]),
        "history of the busiest player": reverse("replays:history", args=["player0"]),
    }
    for name, path in pages.items():
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code in (200, 302), path
        count = len(queries)
        seconds = median(timed(lambda path=path: client.get(path)) for _ in range(15))
        figures[name] = f"{1000 * seconds:.0f} ms, {count} queries"
        print(f"{players:,} players, {name}: {figures[name]}", file=sys.stderr)
    idle = median(timed(lambda: rating.rate_if_free(recent_only=True)) for _ in range(15))
    figures["looking for new results"] = f"{1000 * idle:.0f} ms"
    recent = Match.objects.order_by("-ended_at")[499]
    figures["voiding the 500th latest match"] = f"{timed(lambda: voiding.void(recent, users[0], 'Test')):.1f} s"
    figures["rebuilding the ratings"] = f"{timed(lambda: rebuilding.rebuild(progress=False)):.0f} s"
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000, help="each brings ten results")
    sizes = [(players := parser.parse_args().players) // 10, players]
    django.setup()
    from uno_site.launcher.postgres import Cluster

    cluster = Cluster(settings.UNO_DATA_DIR, {"fsync": "off", "uno.throw_away": "on"})
    cluster.start(tied=True)
    try:
        connection.creation.create_test_db(verbosity=0, serialize=False)
        small, large = (measure(size, 10 * size) for size in sizes)
    finally:
        cluster.stop()
    print("| | " + " | ".join(f"{size:,} players, {10 * size:,} results" for size in sizes) + " |\n|---|---|---|")
    for name in small:
        print(f"| {name} | {small[name]} | {large[name]} |")


if __name__ == "__main__":
    main()
