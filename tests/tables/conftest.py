import pytest
from django.test import Client

from matches.accounts.models import User
from matches.models import Match

FORM = {"seats": 3, "bots": 0, "bot": "basic", "preset": "party", "hints": "on"}


@pytest.fixture
def browser_of(db):
    def browser_of(username):
        client = Client()
        client.user = User.objects.create(username=username)
        client.force_login(client.user, "django.contrib.auth.backends.ModelBackend")
        return client

    return browser_of


@pytest.fixture
def ann(browser_of):
    return browser_of("ann")


@pytest.fixture
def bob(browser_of):
    return browser_of("bob")


@pytest.fixture
def send_form():
    def send_form(client, path="/new/", **changes):
        return client.post(path, {**FORM, **changes}, headers={"HX-Request": "true"} if "preview" in path else {})

    return send_form


@pytest.fixture
def open_table(send_form):
    def open_table(client, **changes):
        answer = send_form(client, **changes)
        assert answer.status_code == 302, answer.text
        return Match.objects.get(pk=answer.url.split("/")[2])

    return open_table
