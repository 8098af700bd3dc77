"""Every rate in `limits`, through the route that spends it. Sizes and sockets are in tests/live/test_limits.py."""

from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.test import Client

from matches.clubhouse.services import challenges
from matches.common import limits
from matches.common.errors import Refused
from matches.ladder.services import queue
from matches.models import Match
from matches.moderation.services import blocking, reports
from matches.replays.services import branches, recordings
from matches.service import lobby
from matches.tournaments.services import entries
from tests.fixtures.serving import browser_of
from tests.fixtures.tables import PLAY, api, dealt, finished, outcome, player, refusal, rules, url
from tests.scorepads.pads import pad_of
from tests.tournaments.evening import boss, start_round, tournament_of

pytestmark = pytest.mark.django_db
PRACTICE = {"nickname": "Ann", "seat": 0, "bot": "basic"}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    held = SimpleNamespace(seconds=0)
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: held.seconds))
    limits.forget()
    return held


def post(user, path, body):
    return api(user).post(path, body, REMOTE_ADDR=address(user))


def address(user):
    return f"127.0.1.{user.pk % 250}"


def stranger(user):
    return Client(REMOTE_ADDR=address(user))


def attempt(service, *arguments, **options):
    """For a page that shows a refusal as a message."""
    try:
        service(*arguments, **options)
    except Refused as refused:
        return SimpleNamespace(status_code=refused.status)
    return SimpleNamespace(status_code=200)


def guest_reports(user):
    guest = browser_of(player(is_guest=True))[0]
    return guest.post(f"/players/{player().username}/report/", {"note": "Rude"}, REMOTE_ADDR=address(user))


def asks_for_an_analysis(user):
    with patch("matches.analysis.services.working.start"):
        return api(user).get(url(finished(), "analysis/?seat=0"))


# Each is done by one caller: a user, who has an address of their own.
USES = {
    "command": lambda user, match: post(user, url(match, "commands/"), PLAY),
    "refusal": lambda user, match: post(user, url(match, "commands/"), {}),
    "table": lambda user, match: post(user, "/api/v1/matches/", {"seats": 2}),
    "scorepad": lambda user, match: post(user, "/api/v1/scorepads/", {"players": [{"name": "A"}, {"name": "B"}]}),
    "score": lambda user, match: post(user, f"/api/v1/scorepads/{pad_of(user, player()).pk}/join/", {}),
    "chat": lambda user, match: post(user, url(match, "chat/"), {"text": "hello"}),
    "queue": lambda user, match: api(user).delete("/api/v1/queue/"),
    "export": lambda user, match: api(user).get(url(match, "export/")),
    "review": lambda user, match: api(user).get(url(match, "advice/")),
    "analysis": lambda user, match: asks_for_an_analysis(user),
    "upload": lambda user, match: post(user, "/api/v1/uploads/", {}),
    "signup": lambda user, match: post(user, "/api/v1/accounts/", {"username": "ann", "password": "right horse"}),
    "login": lambda user, match: post(user, "/api/v1/tokens/", {"username": "ann", "password": "wrong"}),
    "guest": lambda user, match: stranger(user).post(f"/m/{finished().id}/branch/", PRACTICE),
    "mail": lambda user, match: stranger(user).post("/accounts/reset/", {"email": f"{user.username}@uno.test"}),
    "password": lambda user, match: browser_of(user)[0].post("/accounts/password/", {"old_password": "wrong"}),
    "download": lambda user, match: browser_of(user)[0].get("/accounts/download/"),
    "challenge": lambda user, match: attempt(
        challenges.make, user, [player()], rules(), rated=False, public=True, hints=True
    ),
    "block": lambda user, match: attempt(blocking.block, user, player()),
    "report": lambda user, match: attempt(reports.make, user, player(), "Rude"),
    "guests_report": lambda user, match: guest_reports(user),
    "test": lambda user, match: browser_of(user)[0].post("/notifications/test/"),
}


@pytest.mark.parametrize("name", limits.RATES)
def test_a_rate_stops_its_caller_alone_and_only_for_a_while(name, monkeypatch, settings, clock):
    settings.EMAIL_HOST, settings.UNO_PUBLIC_URL = "localhost", "http://testserver"
    monkeypatch.setitem(limits.RATES, name, limits.Rate(2, 60))
    match, use = dealt(), USES[name]
    caller, other, _ = match.users
    assert 429 not in [use(caller, match).status_code for _ in range(2)]
    assert use(caller, match).status_code == 429
    assert use(other, match).status_code != 429
    clock.seconds += 30
    assert use(caller, match).status_code != 429


@pytest.mark.parametrize("name", ["table", "download"])
def test_a_refusal_says_when_to_try_again(name, monkeypatch):
    monkeypatch.setitem(limits.RATES, name, limits.Rate(1, 60))
    caller = player()
    assert [USES[name](caller, None).get("Retry-After") for _ in range(2)] == [None, "60"]


@pytest.mark.parametrize("name", ["signup", "guest", "login"])
def test_a_club_of_two_hundred_at_one_address_can_all_arrive_at_once(name):
    assert limits.RATES[name].burst >= 200


def test_an_allowance_never_grows_past_its_burst(clock):
    limits.spend("download", "ann")
    clock.seconds += 100 * limits.HOUR
    for _ in range(limits.RATES["download"].burst):
        limits.spend("download", "ann")
    assert refusal(limits.spend, "download", "ann").code == "rate_limited"


def test_the_memory_of_callers_is_bounded(monkeypatch):
    monkeypatch.setattr(limits, "_MOST_KEYS", 10)
    for caller in range(100):
        limits.spend("login", caller)
    assert len(limits._buckets) == 10


def test_a_user_may_have_only_so_many_open_tables():
    host = player()
    first, *_ = [lobby.create(host, 2, rules()) for _ in range(limits.OPEN_TABLES)]
    assert outcome(post(host, "/api/v1/matches/", {"seats": 2})) == (429, "too_many_tables")
    lobby.join(first, player())
    assert post(host, "/api/v1/matches/", {"seats": 2}).status_code == 201


def test_a_user_may_be_in_only_so_many_matches_however_they_ask(monkeypatch):
    over, others = finished(), lobby.create(player(), 2, rules())
    user = over.users[0]
    monkeypatch.setattr(limits, "MATCHES_AT_ONCE", 2)
    first, _ = (lobby.seat_match([user, player(), player()], rules()) for _ in range(2))
    source = recordings.of_match(user, over.id)
    ways = [
        lambda: lobby.create(user, 2, rules(), bots=["basic"]),
        lambda: lobby.join(others, user),
        lambda: lobby.rematch(over, user),
        lambda: queue.join(user, "party", 2),
        lambda: branches.start(source, branches.position(source, 1), 0, user, "basic"),
    ]
    assert [refusal(way).code for way in ways] == ["too_many_tables"] * 5
    lobby.leave(first, user)  # The other two play on.
    assert ways[0]().status == "running"

    tournament = tournament_of(1)
    entries.enter(tournament, boss(), user)
    assert start_round(tournament)[0].match.seats.filter(user=user).exists()


def test_benchmarks_can_turn_the_limits_off(settings, monkeypatch):
    settings.UNO_RATE_LIMITS = False
    monkeypatch.setattr(limits, "OPEN_TABLES", 1)
    monkeypatch.setattr(limits, "MATCHES_AT_ONCE", 1)
    monkeypatch.setitem(limits.RATES, "table", limits.Rate(1, 60))
    host = player()
    for _ in range(3):
        lobby.create(host, 2, rules())
    assert Match.objects.count() == 3
