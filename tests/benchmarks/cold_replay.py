"""Whole matches replayed from PostgreSQL, against the `eventsourcing` library: python -m tests.benchmarks.cold_replay

Both read the same events from the same server, and keep only the last state.
Ours go through the engine; the library's aggregate only counts them.
They take turns, and the median pass is reported.
"""

import os
import random
import time
from collections import deque
from statistics import median

import django
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from psycopg.conninfo import conninfo_to_dict

from engine import State, read_rules, replay
from engine.bots.table import play_match
from engine.log import fast_forward
from tests.fixtures.site import Site

MATCHES, PASSES = 10, 15


class Game(Aggregate):
    def __init__(self):
        self.events = 0

    @event("Happened")
    def happen(self, what):
        self.events += 1


def main(site):
    os.environ.update(site.env)
    django.setup()
    from matches import store
    from matches.models import Entry, Match

    place = conninfo_to_dict(site.conninfo)
    settings = {f"POSTGRES_{key.upper()}": place.get(key, "") for key in ("dbname", "host", "user")}
    library = Application(env={"PERSISTENCE_MODULE": "eventsourcing.postgres", "POSTGRES_PASSWORD": "-", **settings})
    ours, theirs, events = [], [], 0
    for seed in range(MATCHES):
        rows, _ = play_match(["basic"] * 4, read_rules({"preset": "classic", "target": 1000}), random.Random(seed))
        match, game = Match.objects.create(size=4, rules={}), Game()
        Entry.objects.bulk_create(Entry(match=match, deals=False, **row._asdict()) for row in rows)
        for row in rows:
            for happened in row.events:
                game.happen(happened)
        library.save(game)
        ours.append(match.id)
        theirs.append(game.id)
        events += game.events

    def replay_ours():
        for match_id in ours:
            assert fast_forward(State(), ((row.seq, row.at, row.events) for row in store.rows(match_id))).places

    def replay_every_step():
        for match_id in ours:
            assert deque(replay(store.rows(match_id)), maxlen=1)[0].state.places

    def replay_theirs():
        assert sum(library.repository.get(game).events for game in theirs) == events

    rates = {replay_theirs: [], replay_ours: [], replay_every_step: []}
    for _ in range(PASSES):
        for run, measured in rates.items():
            began = time.perf_counter()
            run()
            measured.append(events / (time.perf_counter() - began))
    library.close()
    for run, measured in rates.items():
        ratio = median(mine / other for mine, other in zip(measured, rates[replay_theirs], strict=True))
        print(f"{run.__name__:18}{median(measured):10,.0f} events/s {ratio:6.2f}x")


if __name__ == "__main__":
    with Site() as running:
        main(running)
