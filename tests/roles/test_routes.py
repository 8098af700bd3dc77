"""Every route against every role. A new route, or a new method of one, fails here until `expected` lists it."""

import pytest

from tests.fixtures.reply_shapes import unlisted, unlisted_fields
from tests.roles.expected import EXPECTED, ROLES
from tests.roles.visiting import admin_paths, route_of, routes, surprises

pytestmark = pytest.mark.django_db


def test_every_route_has_a_stated_expectation():
    assert {route_of(path) for _, path, _, _ in EXPECTED} == {
        each for each in routes() if not each.startswith("admin/")
    }


@pytest.mark.parametrize("role", ROLES)
def test_a_role_can_do_what_it_may_and_nothing_else(visitor, role):
    wrong = surprises(visitor(role), role)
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
