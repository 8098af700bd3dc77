from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import IntegrityError
from django.utils import timezone

from matches.accounts.models import Invitation, Token, User
from matches.accounts.services import guests
from tests.fixtures.tables import owner_of

pytestmark = pytest.mark.django_db
PASSWORD = "right horse"


@pytest.mark.parametrize("username", ["ann", "王小明", "José", "प्रिया", "a.b-c_d", "7"])
def test_signing_up_gives_a_token_that_is_stored_only_as_a_hash(post, username):
    key = post("accounts", username=username, password=PASSWORD).json()["token"]
    assert owner_of(key).username == username
    assert key[4:] not in str(Token.objects.values().get())


@pytest.mark.parametrize(("one", "other"), [("Ann", "aNN"), ("ann", "ａｎｎ"), ("é", "e\u0301"), ("straße", "STRASSE")])
def test_a_username_is_taken_in_every_case_and_form(post, one, other):
    post("accounts", username=one, password=PASSWORD)
    assert "taken" in post("accounts", username=other, password=PASSWORD).json()["message"]
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username=other)])


@pytest.mark.parametrize("username", ["", "a b", "a/b", "..", "a\0", "a\u3164", "guest~1", "ﷺ" * 9, [], None])
def test_a_bad_username_is_refused_by_name(post, username):
    answer = post("accounts", username=username, password=PASSWORD)
    assert (answer.status_code, User.objects.count()) == (400, 0)
    assert "username" in answer.json()["message"]


@pytest.mark.parametrize("password", ["short", "1234567890", "x" * 257, "long enough\ud800"], ids=range(4))
def test_a_bad_password_is_refused(post, password):
    assert post("accounts", username="ann", password=password).status_code == 400


def test_an_account_can_sign_up_as_a_bot(client, post):
    key = post("accounts", username="hal", password=PASSWORD, bot=True).json()["token"]
    assert client.get("/api/v1/accounts/me/", headers={"Authorization": f"Token {key}"}).json()["bot"] is True


@pytest.mark.parametrize(("onward", "reached"), [("/ladder/", "/ladder/"), ("https://example.org/", "/")])
def test_the_page_logs_in_and_goes_on_within_the_site(client, onward, reached):
    answer = client.post(f"/accounts/signup/?next={onward}", {"username": "ann", "password": PASSWORD})
    assert (answer.url, client.get("/accounts/").status_code) == (reached, 200)


def test_an_address_to_go_on_to_is_never_taken_for_a_routes_name(client):
    client.post("/accounts/signup/", {"username": "ann", "password": PASSWORD})
    assert client.get("/accounts/signup/?next=word").url == "word"


def test_a_guest_who_signs_up_stays_the_same_user(client):
    guest = guests.create_guest("小 明")
    client.force_login(guest)
    client.post("/accounts/signup/", {"username": "ming", "password": PASSWORD})
    account = User.objects.get()
    assert (account.pk, account.name, account.is_guest) == (guest.pk, "ming", False)


def test_a_guest_whose_sign_up_fails_is_still_that_guest(client, ann):
    client.force_login(guests.create_guest("Annie"))
    page = client.post("/accounts/signup/", {"username": "ann", "password": PASSWORD}).text
    assert "is taken" in page
    assert "you played as Annie" in page


@pytest.mark.parametrize("nickname", ["", "  ", "\u200d", "a\0", "\ud800", "\u202e\u3164", "x" * 41])
def test_a_nickname_must_be_short_and_visible(nickname):
    with pytest.raises(ValidationError):
        guests.create_guest(nickname)


@pytest.mark.parametrize("mode", ["closed", "invitation"])
def test_sign_up_can_be_shut_to_strangers(client, post, settings, mode):
    settings.UNO_SIGNUP = mode
    assert post("accounts", username="ann", password=PASSWORD).status_code == 403
    assert client.post("/accounts/signup/", {"username": "ann", "password": PASSWORD}).status_code == 403
    assert not User.objects.exists()


def test_an_invitation_is_used_up_only_by_a_sign_up_that_succeeds(client, post, settings):
    settings.UNO_SIGNUP = "invitation"
    invitation = Invitation.objects.create()
    assert post("accounts", username="ann", password="x", invitation=invitation.code).status_code == 400
    assert client.post(invitation.get_absolute_url(), {"username": "ann", "password": PASSWORD}).status_code == 302
    assert post("accounts", username="bob", password=PASSWORD, invitation=invitation.code).status_code == 403


def test_an_invitation_expires(client, settings):
    settings.UNO_SIGNUP = "invitation"
    invitation = Invitation.objects.create(expires_at=timezone.now() - timedelta(seconds=1))
    assert "expired" in client.get(invitation.get_absolute_url()).text


@pytest.mark.parametrize(("flags", "email"), [([], ""), (["--email", "ann@example.org"], "ann@example.org")])
def test_the_first_admin_is_made_with_or_without_an_email_address(monkeypatch, flags, email):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", "--username", "ann", *flags, verbosity=0)
    ann = User.objects.get()
    assert (ann.email, ann.is_staff, ann.check_password(PASSWORD)) == (email, True, True)


@pytest.mark.parametrize(
    ("nickname", "offered"),
    [
        ("Bo Li", "Bo_Li"),
        ("Bo O'Neil (HR) 🎉", "Bo_ONeil_HR"),
        ("小明！", "小明"),
        ("❤️", ""),
        ("...", ""),
        ("ANN", "ANN2"),
        ("Big Ann", "Big_Ann2"),
        ("㍿" * 40, "株式会社" * 16),
    ],
)
def test_the_username_that_a_guest_is_offered_is_one_that_sign_up_takes(client, ann, nickname, offered):
    User.objects.update(display_name="Big Ann")
    client.force_login(guests.create_guest(nickname))
    assert client.get("/accounts/signup/").context["form"].initial["username"] == offered
    if offered:
        assert client.post("/accounts/signup/", {"username": offered, "password": "right horse"}).status_code == 302
