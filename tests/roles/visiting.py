"""Trying a route in a role, and undoing whatever came of it."""

import io
import json
import re
from collections import defaultdict
from http.cookies import SimpleCookie

from django.contrib import messages
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver, resolve

from matches.store import cache
from tests.fixtures.serving import browser_of, token_of
from tests.roles.expected import EXPECTED

# Being recognised is recorded, whatever comes of the request.
WRITE = re.compile(r'\b(INSERT INTO|(?<!KEY )UPDATE|DELETE FROM) (?!"django_session"|"accounts_token" SET "used_at")')


class Visitor:
    def __init__(self, user, club):
        self.user, self.club = user, club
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

    def _filled(self, value):
        if isinstance(value, list):
            return [self._filled(each) for each in value]
        return value.format(**self.club.names) if type(value) is str else value

    def _send(self, method, path, body):
        is_api = path.startswith("/api/")
        if body == "export":
            body = self.club.export if is_api else {"file": io.BytesIO(self.club.export)}
        elif isinstance(body, dict):
            body = {name: self._filled(each) for name, each in body.items()}
        if method == "POST" and not is_api:
            return self.client.post(path, body)
        has_body = is_api and method in ("POST", "PATCH")
        sent = "" if not has_body else body if isinstance(body, bytes) else json.dumps(body)
        return self.client.generic(method, path, sent, "application/json", headers=self.token if is_api else {})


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


def admin_paths():
    paths = [re.sub(r"\(\?P<app_label>.*?\)", "matches", each) for each in routes() if each.startswith("admin/")]
    return ["/" + re.sub(r"\(\?P<.*?\)|<.*?>", "1", each).replace("^", "").replace("$", "") for each in paths]


def surprises(who, role, expected=EXPECTED):
    wrong = []
    for method, path, allowed, body in expected:
        response, wrote = who.attempt(method, path, body)
        if role in allowed and (is_refused(response) or response.status_code >= 400):
            wrong.append(f"{method} {path} was refused with {response.status_code}")
        if role not in allowed and (wrote or not (is_refused(response) or who.is_sent_to_a_refusal(response))):
            wrong.append(f"{method} {path} got through with {response.status_code}")
    return wrong
