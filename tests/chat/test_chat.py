import json

import pytest
from rest_framework.test import APIClient

from engine import Rules
from matches.accounts.models import User
from matches.chat import personal_data
from matches.chat.models import Message
from matches.common import doorbell, limits
from matches.service import lobby

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return User.objects.create(username="ann")


@pytest.fixture
def match(ann):
    return lobby.seat_match(["random", ann], Rules())


def client(user):
    api = APIClient()
    api.force_authenticate(user)
    return api


def say(user, match, body):
    return client(user).post(f"/api/v1/matches/{match.id}/chat/", json.dumps(body), content_type="application/json")


def read(user, match):
    return client(user).get(f"/api/v1/matches/{match.id}/chat/")


def test_anyone_who_may_watch_reads_what_a_player_said_oldest_first(ann, match):
    say(ann, match, {"text": "  好牌 \n 👨‍👩‍👧 "})
    say(ann, match, {"reaction": "nice"})
    heard = [(said["seat"], said["text"], said["reaction"]) for said in read(None, match).json()["results"]]
    assert heard == [(1, "好牌 👨‍👩‍👧", ""), (1, "", "nice")]


def test_a_message_sent_twice_is_stored_and_announced_once(ann, match, monkeypatch):
    announced = []
    monkeypatch.setattr(doorbell, "announce", lambda *given: announced.append(given))
    first, second = (say(ann, match, {"id": "a", "text": "hi"}).json() for _ in range(2))
    assert first == second
    assert announced == [(match.id, {"chat": first})]


def test_a_spectator_cannot_write(match):
    assert say(User.objects.create(username="eve"), match, {"text": "hi"}).status_code == 403
    assert say(None, match, {"text": "hi"}).status_code == 401
    assert not Message.objects.exists()


def test_a_private_tables_chat_is_hidden_from_outsiders(ann):
    match = lobby.seat_match([ann, "random"], Rules(), public=False)
    assert (read(None, match).status_code, read(ann, match).status_code) == (404, 200)


@pytest.mark.parametrize(
    "body",
    [
        [],
        {},
        {"text": " \u200b "},
        {"text": "x" * 201},
        {"text": "a\0b"},
        {"text": "\ud800"},
        {"text": 5},
        {"text": None},
        {"text": "hi", "reaction": "nice"},
        {"text": "hi", "id": "\0"},
        {"text": "hi", "id": "x" * 65},
        {"text": "hi", "id": 7},
        {"text": "hi", "seat": 0},
        {"reaction": "rude"},
        {"reaction": ["nice"]},
    ],
    ids=ascii,
)
def test_a_bad_message_is_refused_with_a_reason_and_not_stored(ann, match, body):
    response = say(ann, match, body)
    assert (response.status_code, bool(response.json()["message"])) == (400, True)
    assert not Message.objects.exists()


def test_a_flood_is_stopped(ann, match, settings, monkeypatch):
    settings.UNO_RATE_LIMITS = True
    burst = limits.RATES["chat"].burst
    # The allowance must not refill while a slow machine sends the flood.
    monkeypatch.setitem(limits.RATES, "chat", limits.Rate(burst, limits.HOUR))
    limits.forget()
    assert [say(ann, match, {"reaction": "cry"}).status_code for _ in range(burst + 1)] == [201] * burst + [429]
    limits.forget()


def test_a_players_messages_are_in_their_download_and_go_with_their_account(ann, match):
    say(ann, match, {"text": "hi"})
    assert [said["text"] for said in personal_data.download(ann)["chat"]] == ["hi"]
    personal_data.erase(ann)
    assert read(None, match).json()["results"] == []
