import asyncio
import threading

import pytest

from uno_site import lanes


async def never():
    await asyncio.Future()


@pytest.fixture
def gate():
    """Work waits at it, as for a lock in the database."""
    opened = threading.Event()
    yield opened
    opened.set()


def test_a_crowd_is_served_in_order():
    lane, served = lanes.Lane("test", 1), []

    async def crowd():
        await asyncio.gather(*(lane.run(lambda n=n: served.append(n), never) for n in range(100)))

    asyncio.run(crowd())
    assert served == list(range(100))


def test_requests_that_wait_for_something_let_others_by(gate):
    lane = lanes.Lane("test", 5)

    async def pass_four():
        stuck = [asyncio.create_task(lane.run(gate.wait, never)) for _ in range(4)]
        await asyncio.sleep(0)
        await lane.run(gate.set, never)
        return await asyncio.gather(*stuck)

    assert asyncio.run(pass_four()) == [True] * 4


def test_work_whose_client_has_gone_is_never_done(gate):
    lane, done = lanes.Lane("test", 1), []

    async def give_up():
        first = asyncio.create_task(lane.run(gate.wait, never))
        await asyncio.sleep(0)
        with pytest.raises(ConnectionResetError):
            await lane.run(lambda: done.append("gone"), lambda: asyncio.sleep(0))
        gate.set()
        await first
        await lane.run(lambda: done.append("next"), never)

    asyncio.run(give_up())
    assert done == ["next"]


def test_those_who_would_wait_too_long_are_refused_while_the_rest_are_served(gate, monkeypatch):
    monkeypatch.setattr(lanes, "LONGEST_WAIT_SECONDS", 0.1)
    monkeypatch.setattr(lanes, "STALLED_SECONDS", 600)
    lane = lanes.Lane("test", 1)

    async def crowd():
        requests = [asyncio.create_task(lane.run(gate.wait, never)) for _ in range(100)]
        with pytest.raises(lanes.Overloaded):
            await requests[-1]
        gate.set()
        return await asyncio.gather(*requests, return_exceptions=True)

    assert asyncio.run(crowd())[:2] == [True, True]


def test_a_line_that_has_stalled_is_refused_and_then_recovers(gate, monkeypatch):
    monkeypatch.setattr(lanes, "STALLED_SECONDS", 0.05)
    lane = lanes.Lane("test", 1)

    async def stall():
        first = asyncio.create_task(lane.run(gate.wait, never))
        await asyncio.sleep(0)
        with pytest.raises(lanes.Overloaded):
            await lane.run(int, never)
        gate.set()
        return await first, await lane.run(int, never)

    assert asyncio.run(stall()) == (True, 0)
