import asyncio
import os
import threading
from collections import Counter
from itertools import groupby

import pytest

from matches.live import followers, one_core
from matches.live.topics import TOPICS, Go, Topic

has_cores = pytest.mark.skipif(
    not hasattr(os, "sched_getaffinity") or len(os.sched_getaffinity(0)) < 2, reason="there is no choice of cores"
)


@has_cores
def test_threads_share_a_core_while_there_is_a_crowd_and_get_all_back_afterwards(monkeypatch):
    sockets, over, allowed = Counter(), threading.Event(), os.sched_getaffinity(0)
    for name, value in {"open_sockets": sockets, "LINGER_SECONDS": 0, "HELD_SECONDS": 0.01}.items():
        monkeypatch.setattr(one_core, name, value)
    other = threading.Thread(target=over.wait)
    other.start()

    async def cores_with(count):
        sockets["crowd"] = count
        holding = asyncio.create_task(one_core.hold_while_crowded())
        await asyncio.sleep(0)
        cores = os.sched_getaffinity(0) | os.sched_getaffinity(other.native_id)
        sockets.clear()
        await holding
        return cores

    try:
        assert asyncio.run(cores_with(one_core.CROWD - 1)) == allowed
        assert len(asyncio.run(cores_with(one_core.CROWD))) == 1
        assert os.sched_getaffinity(0) == os.sched_getaffinity(other.native_id) == allowed
    finally:
        over.set()


def test_a_tables_players_are_sent_off_together(monkeypatch):
    topic = Topic("seats", lambda keys: {key: Go(f"/m/{key[0] % 5}/") for key in keys})
    del TOPICS["seats"]
    told = []
    monkeypatch.setattr(followers, "DESTINATION_GAP_SECONDS", 0.1)
    monkeypatch.setattr(followers.Page, "tell", lambda page, kind, frame: told.append(frame["go"]))

    async def tell():
        pages = [followers.Page(user, {topic: (user,)}, {}) for user in range(20)]
        await followers.Followers()._tell(topic, pages, 1)
        await asyncio.sleep(0.5)

    asyncio.run(tell())
    assert [len(list(table)) for _, table in groupby(told)] == [4] * 5
