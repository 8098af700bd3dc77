"""Resetting a password through a real SMTP server, which wants TLS, a login, and mail from that login only."""

import re
import ssl
from email import message_from_bytes, policy
from urllib.parse import quote

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.contrib.auth import authenticate

from matches.accounts.models import User
from tests.fixtures.servers import make_certificate
from tests.fixtures.settings import read_settings
from tests.fixtures.site import free_port

LOGIN, PASSWORD = "club@example.org", "hun/ter#2?@x"


class Inbox(list):
    async def handle_MAIL(self, server, session, envelope, address, options):
        if address != LOGIN:
            return "553 5.7.1 The sender must be the login's own address"
        envelope.mail_from = address
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def check_login(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (LOGIN.encode(), PASSWORD.encode()), handled=False)


@pytest.fixture
def server(tmp_path, monkeypatch):
    certificate, key = make_certificate(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    strict = {"tls_context": tls, "require_starttls": True, "authenticator": check_login, "auth_required": True}
    server = Controller(Inbox(), hostname="127.0.0.1", port=free_port(), **strict)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def ask_for_a_reset(db, client, settings, server):
    def ask(login):
        url = f"smtp+tls://{login}@127.0.0.1:{server.port}"
        for name, value in read_settings("accounts", UNO_SMTP_URL=url).items():
            if "EMAIL" in name:
                setattr(settings, name, value)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.UNO_PUBLIC_URL = "http://testserver"
        User.objects.create_user("ann", email="ann@example.net", password="the old horse")
        client.post("/accounts/reset/", {"email": "ann@example.net"})

    return ask


@pytest.mark.parametrize("write", [str, lambda text: quote(text, safe="")], ids=["as-it-is", "percent-encoded"])
def test_the_mail_arrives_and_its_link_sets_a_password(ask_for_a_reset, server, client, rf, write):
    ask_for_a_reset(f"{write(LOGIN)}:{write(PASSWORD)}")
    (mail,) = server.handler
    assert (mail["From"], mail["To"]) == (LOGIN, "ann@example.net")
    form = client.get(re.search(r"http://\S+", mail.get_content())[0]).url
    client.post(form, dict.fromkeys(["new_password1", "new_password2"], "a fresh horse"))
    assert authenticate(rf.get("/"), username="ann", password="a fresh horse")


def test_a_refused_login_is_logged_without_its_password(ask_for_a_reset, server, caplog):
    ask_for_a_reset(f"{LOGIN}:not/the#password")
    (failure,) = [record for record in caplog.records if record.name.startswith("django")]
    assert "SMTPAuthenticationError" in (said := caplog.handler.format(failure))
    assert "not/the" not in said
    assert server.handler == []


@pytest.mark.parametrize(
    ("url", "chosen", "sender"),
    [
        ("smtps://apikey:x@mail.example.org", "", "uno@mail.example.org"),
        ("smtps://club%40example.org:x@mail.example.org", "Club <hi@example.org>", "Club <hi@example.org>"),
    ],
)
def test_the_sender_is_the_login_only_if_that_is_an_address_and_none_was_chosen(url, chosen, sender):
    assert read_settings("accounts", UNO_SMTP_URL=url, UNO_MAIL_FROM=chosen)["DEFAULT_FROM_EMAIL"] == sender
