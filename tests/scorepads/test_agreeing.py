"""Confirming and disputing a sheet, and who is told."""

import pytest

from matches.clubhouse.services import calls
from matches.common import server_time
from matches.notifications.services import own_news
from matches.outbox.models import Device, Message, Wishes
from matches.scorepads import sheet
from tests.fixtures.serving import browser_of
from tests.fixtures.tables import outcome, player
from tests.scorepads.pads import correct, enter, pad_of, read, send

pytestmark = pytest.mark.django_db


@pytest.fixture
def ended(settings):
    """The first of three members has entered a game that they won."""
    settings.UNO_RATE_LIMITS = False
    users = [player() for _ in range(3)]
    for user in users:
        Wishes.objects.create(user=user, language="en", push=["scorepad"])
        Device.objects.create(user=user, endpoint=f"stored and never called {user.pk}")
    pad = pad_of(*users, target=10)
    enter(users[0], pad, 0, [0, 5, 5])
    return pad, *users


def called(*users):
    by_user = calls.by_user([user.pk for user in users])
    return [next((call for _, call in by_user.get(user.pk, calls.Calls()).scorepads), None) for user in users]


def test_only_another_player_confirms_and_only_an_ended_game(ended):
    pad, ann, bo, _ = ended
    for user in (ann, player(), player(is_staff=True)):
        assert outcome(send(user, pad, "confirm")) == (403, "forbidden")
    assert [send(bo, pad, "confirm").json()["seq"] for _ in range(2)] == [3, 3]
    assert outcome(send(bo, pad_of(ann, bo), "confirm")) == (409, "not_now")


def test_whoever_last_wrote_cannot_confirm_their_own_score(ended):
    pad, ann, bo, _ = ended
    correct(bo, pad, 1, 1, [5, 0, 5])
    assert send(bo, pad, "confirm").status_code == 403
    assert send(ann, pad, "confirm").json()["status"] == "finished"


def test_a_sheet_waits_only_if_it_names_a_second_account():
    ann, bo = player(), player()
    for players, status in [
        ((ann, "Cy"), "finished"),
        ((bo, "Cy"), "unconfirmed"),
        ((ann, player(is_guest=True)), "finished"),
    ]:
        pad = pad_of(*players, scorer=ann, target=1)
        assert enter(ann, pad, 0, [0, 1]).json()["status"] == status


def test_a_correction_ends_the_confirmations_and_is_possible_for_a_day(ended, monkeypatch):
    pad, ann, bo, cy = ended
    send(bo, pad, "confirm")
    assert correct(ann, pad, 1, 0, [0, 5, 5]).json()["confirmed"] == [1]  # It changed nothing.
    correct(ann, pad, 1, 0, [0, 50, 5])
    assert read(pad, "status", "confirmed") == ("unconfirmed", [])
    assert called(ann, bo, cy) == [None, "confirm", "confirm"]
    assert outcome(send(cy, pad, "confirm", seen=3)) == (409, "conflict")
    send(cy, pad, "confirm", seen=4)
    assert outcome(send(ann, pad, "orders", type="abandon")) == (409, "not_now")
    tomorrow = server_time.now() + sheet.CORRECTABLE_MS + 1
    monkeypatch.setattr(server_time, "now", lambda: tomorrow)
    assert outcome(correct(ann, pad, 1, 0, [0, 60, 5])) == (409, "closed")


def test_every_player_is_told_until_they_have_looked(ended):
    pad, ann, bo, cy = ended
    assert called(ann, bo, cy) == [None, "confirm", "confirm"]
    correct(ann, pad, 1, 0, [0, 6, 5])
    for_bo, for_cy = Message.objects.order_by("user")
    assert own_news.scorepad(for_bo).text.startswith("Confirm the score of your game")
    assert "Confirm the score of your game" in browser_of(bo)[0].get("/calls/?at=/").text
    send(bo, pad, "confirm")
    assert called(ann, bo, cy) == [None, None, "ended"]
    assert own_news.scorepad(for_bo) is None
    assert own_news.scorepad(for_cy).text.startswith("The score of your game is recorded")
    browser_of(cy)[0].get(pad.get_absolute_url())
    assert called(cy) == [None]


def test_a_dispute_goes_to_staff_who_had_no_part_in_the_game(ended, client):
    pad, ann, bo, cy = ended
    staff, ann.is_staff = player(is_staff=True), True
    ann.save()
    assert send(bo, pad, "dispute", reason=" ").status_code == 400
    assert [send(bo, pad, "dispute", reason="I won <that>").json()["seq"] for _ in range(2)] == [3, 3]
    desk = browser_of(staff)[0]
    assert "1 disputed score waits" in desk.get("/", follow=True).text + desk.get("/").text
    assert pad.get_absolute_url() in desk.get("/club/moderation/").text
    assert "I won &lt;that&gt;" in desk.get(pad.get_absolute_url()).text
    assert "I won" not in client.get(pad.get_absolute_url()).text
    assert send(ann, pad, "orders", type="uphold", reason="I am right").status_code == 403
    send(staff, pad, "orders", type="uphold", reason="Cy saw it")
    assert read(pad, "status", "disputed") == ("finished", False)
    assert called(ann, bo, cy) == ["decided"] * 3
    assert outcome(send(bo, pad, "dispute", reason="Again")) == (409, "decided")
    assert outcome(correct(ann, pad, 1, 0, [0, 60, 5])) == (409, "closed")


def test_a_dispute_ends_when_its_player_confirms_or_staff_void_the_sheet(ended):
    pad, ann, bo, cy = ended
    send(bo, pad, "dispute", reason="I had 6")
    assert correct(ann, pad, 1, 0, [0, 6, 5]).json()["disputed"]
    assert not send(bo, pad, "confirm").json()["disputed"]
    send(cy, pad, "dispute", reason="I never played")
    staff = player(is_staff=True)
    assert [send(staff, pad, "orders", type="void", reason="True").status_code for _ in range(2)] == [200, 409]
    assert read(pad, "void", "disputed") == (True, False)
    assert outcome(send(cy, pad, "confirm")) == (409, "not_now")


def test_on_a_members_only_site_an_outsider_follows_with_the_key_alone(ended, client, settings):
    settings.UNO_ACCESS = "members"
    pad, ann, *_ = ended
    address, key = pad.get_absolute_url(), f"?share={pad.share_key}"
    assert key in browser_of(ann)[0].get(address).text
    assert [client.get(address + query).status_code for query in (key, "", "?share=é")] == [200, 302, 302]
    assert client.post(f"{address}act/{key}", {"act": "abandon"}).status_code == 404
    assert read_status(client, pad, key) == "unconfirmed"


def read_status(client, pad, query):
    return client.get(f"/api/v1/scorepads/{pad.pk}/{query}").json()["status"]
