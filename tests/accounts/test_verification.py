import re
import smtplib

import pytest
from django.core import signing

from matches.accounts.models import User
from matches.accounts.services import verification
from matches.privacy import services as privacy


@pytest.fixture(autouse=True)
def mail(settings):
    settings.EMAIL_HOST, settings.UNO_PUBLIC_URL = "localhost", "https://uno.example.org"


@pytest.fixture
def link(client, ann, mailoutbox):
    client.force_login(ann)
    client.post("/accounts/email/verify/")
    return link_in(mailoutbox[-1])


def link_in(mail):
    return re.search(r"https://uno.example.org(\S+)", mail.body)[1]


def verified():
    users = list(User.objects.with_verified_email())
    assert users == [user for user in User.objects.all() if user.email_is_verified]
    return [user.email for user in users]


def test_signing_up_sends_a_link_that_verifies_the_address(client, db, mailoutbox):
    client.post("/accounts/signup/", {"username": "bo", "password": "right horse", "email": "bo@example.org"})
    assert (mailoutbox[0].to, verified()) == (["bo@example.org"], [])
    for _twice in range(2):
        assert "Your email address is verified." in client.get(link_in(mailoutbox[0]), follow=True).text
    assert verified() == ["bo@example.org"]


def test_a_new_address_is_unverified_and_the_old_link_is_void(client, link, mailoutbox):
    client.get(link)
    client.post("/accounts/email/", {"email": "new@example.org", "password": "right horse"})
    assert "no longer has" in client.get(link, follow=True).text
    assert verified() == []
    client.get(link_in(mailoutbox[-1]))
    assert verified() == ["new@example.org"]


def test_an_address_that_an_admin_types_is_unverified(client, link):
    client.get(link)
    User.objects.update(email="other@example.org")
    assert verified() == []


def test_a_link_works_only_for_whoever_asked_for_it(client, link):
    client.logout()
    assert client.get(link).url.startswith("/accounts/login/?next=")
    client.force_login(User.objects.create_user("bo", "ann@example.org"))
    assert "another account" in client.get(link, follow=True).text
    assert verified() == []


def test_a_link_that_is_old_or_cut_short_says_so(client, link, monkeypatch):
    assert "incomplete or has expired" in client.get(link[:-4] + "/", follow=True).text
    later = signing.time.time() + verification.LINK_LASTS.total_seconds() + 1
    monkeypatch.setattr(signing.time, "time", lambda: later)
    assert "incomplete or has expired" in client.get(link, follow=True).text
    assert verified() == []


def test_a_mail_server_that_is_down_loses_no_account(client, db, monkeypatch):
    def refuse(*arguments):
        raise smtplib.SMTPServerDisconnected

    monkeypatch.setattr(verification, "send_mail", refuse)
    body = {"username": "bo", "password": "right horse", "email": "bo@example.org"}
    assert "could not be sent" in client.post("/accounts/signup/", body, follow=True).text
    assert User.objects.get().email == "bo@example.org"


def test_deletion_erases_the_verified_address(client, ann, link):
    client.get(link)
    ann.refresh_from_db()
    assert privacy.download(ann)["account"]["email_is_verified"]
    privacy.delete_account(ann)
    assert "example.org" not in str(User.objects.values().get())
