import pytest

from matches.accounts.models import User
from matches.common import doorbell


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann", "ann@example.org", "right horse")


@pytest.fixture
def post(client, db):
    return lambda route, **body: client.post(f"/api/v1/{route}/", body, "application/json")


@pytest.fixture
def rechecks(monkeypatch):
    """`rechecks(action)` lists the users whose sockets the action sends to authenticate again."""

    def run(action):
        users = []
        monkeypatch.setattr(doorbell, "recheck", users.append)
        action()
        return users

    return run
