from datetime import timedelta

import pytest
from django.db.models import F

from matches.common import limits
from matches.notifications.services import devices, sending, watching
from matches.outbox.models import Message
from matches.store import cache
from tests.fixtures.receivers import Phone, Receiver
from tests.fixtures.servers import make_certificate

SITE = "http://testserver"


@pytest.fixture(autouse=True)
def _a_site_with_an_address(db, settings, monkeypatch):
    settings.UNO_PUBLIC_URL = SITE
    monkeypatch.setenv("no_proxy", "*")
    yield
    limits.forget()
    cache.clear()


@pytest.fixture
def chat(settings):
    with Receiver() as receiver:
        settings.UNO_NOTIFY_URLS = [receiver.url]
        yield receiver


@pytest.fixture
def push_service(settings, tmp_path, monkeypatch):
    certificate = make_certificate(tmp_path)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate[0]))
    with Receiver(certificate) as receiver:
        settings.UNO_PUSH_HOSTS = [receiver.host]
        yield receiver


@pytest.fixture
def phone_of(push_service):
    def subscribe(user):
        phone = Phone(push_service)
        devices.add(user, **phone.subscription)
        return phone

    return subscribe


@pytest.fixture
def work():
    """What the workers do once some seconds have passed for the outbox."""

    def work(seconds=0):
        watching.note_turns()
        watching.remind()
        Message.objects.update(**{name: F(name) - timedelta(seconds=seconds) for name in ("send_at", "finished_at")})
        sending.send_due()

    return work
