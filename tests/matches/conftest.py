import pytest

from matches.common import limits, server_time
from matches.models import Pulse
from matches.service import sweep
from matches.store import cache


class Time:
    """The server's clock, in the test's hands."""

    def __init__(self):
        self.now = server_time.now()

    def passes(self, ms):
        """With the service alive all the while."""
        self.now += ms
        Pulse.objects.update_or_create(id=1, defaults={"swept_at": self.now, "served_at": self.now})

    def sweep_after(self, ms):
        self.passes(ms)
        sweep.handle_due()

    def is_lost(self, ms):
        """With no process alive."""
        self.now += ms


@pytest.fixture
def time(db, monkeypatch):
    held = Time()
    monkeypatch.setattr(server_time, "now", lambda: held.now)
    held.passes(0)
    return held


@pytest.fixture(autouse=True)
def _nothing_remembered():
    yield
    limits.forget()
    cache.clear()
