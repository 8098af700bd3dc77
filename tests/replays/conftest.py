import pytest
from django.test import Client

from matches.accounts.models import User
from tests.replays.logs import play
from tests.replays.stored import keep


@pytest.fixture
def people(db):
    return {
        name: User.objects.create(username=name, is_staff=name == "staff") for name in ("ann", "bob", "eve", "staff")
    }


@pytest.fixture
def visit(people):
    """A client that is logged in under one of the names in `people`, or not at all."""

    def visit(name=None):
        client = Client()
        if name:
            client.force_login(people[name], "django.contrib.auth.backends.ModelBackend")
        return client

    return visit


@pytest.fixture
def seated(people):
    return [people["ann"], people["bob"], "basic"]


@pytest.fixture(scope="session")
def rows():
    """Several rounds, over two pages of frames."""
    return play(rules={"target": 5000, "hand_size": 3, "twins": False}, moves=400, entropy=["c0ffee", "", ""])


@pytest.fixture
def match(rows, seated):
    return keep(rows, seated)


@pytest.fixture
def private(rows, seated):
    return keep(rows, seated, public=False)
