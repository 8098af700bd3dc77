"""A session may send every body that a token may, and still needs its CSRF token."""

import io

import pytest
from django.test import Client

from tests.fixtures.club import Club
from tests.fixtures.tables import player

pytestmark = pytest.mark.django_db

TOKEN = "t" * 32
TYPES = ["application/x-ndjson", "application/json", "text/csv", "application/x-www-form-urlencoded"]


@pytest.fixture
def club():
    return Club(player(), player(is_staff=True))


@pytest.fixture
def browser(club):
    client = Client(enforce_csrf_checks=True)
    client.force_login(club.organiser, "django.contrib.auth.backends.ModelBackend")
    client.cookies["csrftoken"] = TOKEN
    return client


def test_a_file_is_taken_as_the_body_whatever_its_type(club, browser):
    for number, content_type in enumerate(TYPES):
        for route, body in {
            "uploads/": club.export,
            f"tournaments/{club.names['drafted']}/entrants/import/": f"name\nAda {number}\n".encode(),
        }.items():
            forged = browser.post(f"/api/v1/{route}", body, content_type)
            assert (forged.status_code, "CSRF" in forged.json()["message"]) == (403, True)
            sent = browser.post(f"/api/v1/{route}", body, content_type, headers={"X-CSRFToken": TOKEN})
            assert sent.status_code == 201, (route, content_type, sent.text)


@pytest.mark.parametrize(("token", "status"), [(TOKEN, 201), ("x" * 32, 403)])
def test_a_form_may_carry_the_token_beside_its_file(club, browser, token, status):
    form = {"csrfmiddlewaretoken": token, "list": io.BytesIO(b"name\nAda\n")}
    assert browser.post(f"/api/v1/tournaments/{club.names['drafted']}/entrants/import/", form).status_code == status


def test_an_export_may_be_attached_to_a_form(club, browser, client):
    for sender in (browser, client):
        form = {"csrfmiddlewaretoken": TOKEN, "file": io.BytesIO(club.export)}
        assert sender.post("/api/v1/uploads/", form).status_code == 201
    assert "empty" in client.post("/api/v1/uploads/", {"note": "no file"}).json()["message"]


def test_the_schema_names_both_ways_in(client):
    schemes = client.get("/api/v1/schema/", headers={"Accept": "application/json"}).json()["components"]
    assert set(schemes["securitySchemes"]) == {"cookieAuth", "token"}
