import pytest

from tests.fixtures.serving import browser_of
from tests.fixtures.tables import player


@pytest.fixture
def member(db):
    """Makes a member, and gives their browser, which has them as `user`."""

    def member(name, **fields):
        user = player(**fields)
        user.username = name
        user.save()
        client = browser_of(user)[0]
        client.user = user
        return client

    return member


@pytest.fixture
def staff(member):
    return member("boss", is_staff=True)


@pytest.fixture
def ann(member):
    return member("ann")


@pytest.fixture
def bob(member):
    return member("bob")
