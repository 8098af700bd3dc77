"""Whole matches replayed from PostgreSQL, against the `eventsourcing` library: python -m tests.benchmarks.cold_replay

Both read the same events from the same server. Ours go through the engine; the library's aggregate only counts them.
"""

import json
import os
import random
import time

import django
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from psycopg.conninfo import conninfo_to_dict

from engine import read_rules, replay
from engine.bots.table import play_match
from tests.fixtures.site import Site

MATCHES, PASSES = 10, 5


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
            *_, last = replay(store.rows(match_id))
            assert last.state.places

    def replay_theirs():
        assert sum(library.repository.get(game).events for game in theirs) == events

    best = {replay_ours: 0, replay_theirs: 0}
    for _ in range(PASSES):
        for run in best:
            began = time.perf_counter()
            run()
            best[run] = max(best[run], round(events / (time.perf_counter() - began)))
    library.close()
    rate, peer = best.values()
    print(json.dumps({"events": events, "events_s": rate, "eventsourcing": peer, "ratio": round(rate / peer, 2)}))


if __name__ == "__main__":
    with Site() as running:
        main(running)
