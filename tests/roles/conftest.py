import pytest

from tests.fixtures.club import Club
from tests.fixtures.tables import player
from tests.roles.expected import PASSWORD
from tests.roles.visiting import Visitor


@pytest.fixture
def visitor(settings, monkeypatch):
    monkeypatch.setattr("matches.analysis.services.working.start", lambda *_, **__: None)  # It takes seconds.
    settings.UNO_RATE_LIMITS = False
    users = {
        "anonymous": None,
        "guest": player(is_guest=True, display_name="Guest"),
        "other": player(),
        "organiser": player(),
        "staff": player(is_staff=True),
        "owner": player(),
        "admin": player(is_staff=True, is_superuser=True),
    }
    users["owner"].set_password(PASSWORD)
    users["owner"].save()
    club = Club(users["owner"], users["organiser"])
    return lambda role: Visitor(users[role], club)
