"""Every route against every role. A new route, or a new method of one, fails here until `expected` lists it."""

import io
import json
import re
from collections import defaultdict
from http.cookies import SimpleCookie

import pytest
from django.contrib import messages
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver, resolve

from matches.store import cache
from tests.fixtures.club import Club
from tests.fixtures.reply_shapes import unlisted, unlisted_fields
from tests.fixtures.serving import browser_of, token_of
from tests.fixtures.tables import player
from tests.roles.expected import EXPECTED, PASSWORD, ROLES

pytestmark = pytest.mark.django_db
# Being recognised is recorded, whatever comes of the request.
WRITE = re.compile(r'\b(INSERT INTO|(?<!KEY )UPDATE|DELETE FROM) (?!"django_session"|"accounts_token" SET "used_at")')


class Visitor:
    def __init__(self, user, club):
        self.club = club
        self.client = browser_of(user)[0] if user else Client()
        self.cookies = self.client.cookies.output(header="", sep=";")
        self.token = token_of(user)

    def attempt(self, method, path, body=None):
        """Gives the response and whether it wrote anything, and then undoes it."""
        statements = []

        def note(execute, sql, *arguments):
            statements.append(sql)
            return execute(sql, *arguments)

        self.client.cookies = SimpleCookie(self.cookies)
        with transaction.atomic():
            with connection.execute_wrapper(note):
                response = self._send(method, path.format(**self.club.names), body or {})
            transaction.set_rollback(True)
        cache.clear()
        return response, any(map(WRITE.search, statements))

    def is_sent_to_a_refusal(self, response):
        return response.status_code == 302 and is_refused(self.attempt("GET", response.url)[0])

    def _send(self, method, path, body):
        is_api = path.startswith("/api/")
        if body == "export":
            body = self.club.export if is_api else {"file": io.BytesIO(self.club.export)}
        elif isinstance(body, dict):
            body = {name: each.format(**self.club.names) if type(each) is str else each for name, each in body.items()}
        if method == "POST" and not is_api:
            return self.client.post(path, body)
        sent = "" if method != "POST" else body if isinstance(body, bytes) else json.dumps(body)
        return self.client.generic(method, path, sent, "application/json", headers=self.token if is_api else {})


@pytest.fixture
def visitor(settings):
    settings.UNO_RATE_LIMITS = False
    users = {
        "anonymous": None,
        "guest": player(is_guest=True, display_name="Guest"),
        "other": player(),
        "organiser": player(),
        "staff": player(is_staff=True),
        "owner": player(),
        "admin": player(is_staff=True, is_superuser=True),
    }
    users["owner"].set_password(PASSWORD)
    users["owner"].save()
    club = Club(users["owner"], users["organiser"])
    return lambda role: Visitor(users[role], club)


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def route_of(path):
    return resolve(path.format_map(defaultdict(lambda: 1, reset="1/1")).partition("?")[0]).route


def is_refused(response):
    """A page may refuse by sending the visitor to log in, or back with an error to read."""
    complaints = [each for each in messages.get_messages(response.wsgi_request) if each.level == messages.ERROR]
    return response.status_code in (401, 403, 404, 409) or "/login/?next=" in response.get("Location", "") or complaints


def test_every_route_has_a_stated_expectation():
    assert {route_of(path) for _, path, _, _ in EXPECTED} == {
        each for each in routes() if not each.startswith("admin/")
    }


@pytest.mark.parametrize("role", ROLES)
def test_a_role_can_do_what_it_may_and_nothing_else(visitor, role):
    who, wrong = visitor(role), []
    for method, path, allowed, body in EXPECTED:
        response, wrote = who.attempt(method, path, body)
        if role in allowed and (is_refused(response) or response.status_code >= 400):
            wrong.append(f"{method} {path} was refused with {response.status_code}")
        if role not in allowed and (wrote or not (is_refused(response) or who.is_sent_to_a_refusal(response))):
            wrong.append(f"{method} {path} got through with {response.status_code}")
    assert not wrong, "\n".join(wrong)


def test_no_reply_has_a_field_that_the_schema_lacks(visitor):
    people = [visitor(role) for role in ("owner", "staff", "anonymous")]
    document, missing, answered = people[0].attempt("GET", "/api/v1/schema/")[0].json(), set(), set()
    for method, path, allowed, body in EXPECTED:
        if allowed and path.startswith("/api/") and path not in ("/api/v1/schema/", "/api/v1/docs/"):
            for response in (who.attempt(method, path, body)[0] for who in people):
                if response.get("Content-Type") == "application/json" and response.content:
                    sent = response.wsgi_request.path
                    missing |= unlisted_fields(document, method, sent, response.status_code, response.json())
                    answered.add(response.status_code)
    assert missing == set()
    assert {200, 201, 401} <= answered


def test_an_unlisted_field_is_found_at_any_depth():
    document = {"components": {"schemas": {"Seat": {"properties": {"name": {}}}}}}
    seats = {"items": {"$ref": "#/components/schemas/Seat"}}
    shape = {"properties": {"seats": seats, "open": {"additionalProperties": True}}}
    reply = {"seats": [{"name": "Ann", "age": 9}], "open": {"any": 1}, "extra": 1}
    assert list(unlisted(document, shape, reply)) == [".seats[].age", ".extra"]


def test_a_method_that_is_not_listed_changes_nothing(visitor):
    """Tried by the user with most right to the route, and with the body that its listed method takes."""
    listed = {(method, route_of(path)) for method, path, _, _ in EXPECTED}
    examples = {route_of(path): (path, allowed, body) for _, path, allowed, body in EXPECTED if allowed}
    owner, staff, wrong = visitor("owner"), visitor("staff"), []
    for route, (path, allowed, body) in examples.items():
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE"):
            if (method, route) not in listed:
                response, wrote = (owner if "owner" in allowed else staff).attempt(method, path, body)
                if wrote or (route.startswith("api/") and response.status_code != 405):
                    wrong.append(f"{method} {path} gave {response.status_code}")
    assert not wrong, "\n".join(wrong)


def admin_paths():
    paths = [re.sub(r"\(\?P<app_label>.*?\)", "matches", each) for each in routes() if each.startswith("admin/")]
    return ["/" + re.sub(r"\(\?P<.*?\)|<.*?>", "1", each).replace("^", "").replace("$", "") for each in paths]


@pytest.mark.parametrize("role", [role for role in ROLES if role not in ("staff", "owner")])
def test_the_admin_sends_all_but_staff_to_log_in(visitor, role):
    who = visitor(role)
    assert who.attempt("POST", "/admin/password_change/")[0].url == "/accounts/password/"
    for path in set(admin_paths()) - {"/admin/login/", "/admin/logout/", "/admin/password_change/"}:
        response, wrote = who.attempt("POST", path)
        assert (response.get("Location", "").startswith("/admin/login/"), wrote) == (True, False), path


@pytest.mark.parametrize("role", ["staff", "admin"])
def test_no_admin_page_fails_for_staff(visitor, role):
    who = visitor(role)
    statuses = {path: who.attempt("GET", path)[0].status_code for path in admin_paths()}
    assert statuses["/admin/"] == 200
    assert max(statuses.values()) < 500
