from datetime import timedelta

from django.utils import timezone

from matches.accounts import tasks
from matches.accounts.models import User
from matches.accounts.services import guests, tokens
from matches.ladder.services.rating import rate_waiting
from tests.ladder.results import finished, players


def test_a_download_holds_every_apps_data_and_no_secret(client, ann):
    match = finished(ann, *players("bob"))
    rate_waiting()
    tokens.issue(ann, "My bot")
    client.force_login(ann)
    answer = client.get("/accounts/download/")
    data = answer.json()
    assert (data["account"]["email"], data["tokens"][0]["name"]) == (ann.email, "My bot")
    assert data["seats"][0]["match"] == data["ladder"]["changes"][0]["match"] == match.pk
    assert not [secret for secret in (ann.password, ann.tokens.get().digest, match.secret) if secret in answer.text]


def test_deleting_takes_the_password(client, ann):
    client.force_login(ann)
    client.post("/accounts/delete/", {"password": "wrong"})
    assert User.objects.get().deleted_at is None


def test_a_deleted_account_keeps_its_seats_but_no_name_or_access(client, ann, rechecks):
    match, key = finished(ann, *players("bob")), tokens.issue(ann)
    client.force_login(ann)
    assert ann.pk in rechecks(lambda: client.post("/accounts/delete/", {"password": "right horse"}))
    assert [seat.name for seat in match.seats.all()] == ["Deleted player", "bob"]
    assert "ann" not in str(User.objects.values("username", "folded", "email").get(pk=ann.pk)).lower()
    assert (tokens.find(key), client.get("/accounts/").status_code) == (None, 302)


def test_a_guest_can_delete_themselves(client, db):
    client.force_login(guests.create_guest("Annie"))
    client.post("/accounts/delete/")
    assert User.objects.get().name == "Deleted player"


def test_deleting_in_the_admin_anonymises_too(admin_client, ann):
    finished(ann, *players("bob"))
    admin_client.post(f"/admin/accounts/user/{ann.pk}/delete/", {"post": "yes"})
    assert User.objects.get(pk=ann.pk).deleted_at


def test_clean_up_removes_only_old_guests_whom_nothing_refers_to(ann):
    _, player, host = (guests.create_guest(name) for name in ("unused", "player", "host"))
    finished(player, ann, host=host)
    User.objects.update(date_joined=timezone.now() - timedelta(days=8))
    guests.create_guest("new")
    tasks.clean_up()
    assert sorted(user.name for user in User.objects.all()) == ["Ann", "host", "new", "player"]
