"""Schemathesis, against every operation in the OpenAPI schema. UNO_TEST_EXAMPLES makes the run longer."""

import os
from io import StringIO

import pytest
import requests
import schemathesis
from django.core.management import call_command
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from matches.jobs.services import workers
from tests.fixtures.club import Club
from tests.fixtures.serving import token_of
from tests.fixtures.site import wait_for
from tests.fixtures.tables import player

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
SEEDED = settings(
    max_examples=int(os.environ.get("UNO_TEST_EXAMPLES", "8")),
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


def test_the_schema_is_valid_and_is_generated_with_no_warnings(committed):
    written = StringIO()
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=written)
    assert "/api/v1/matches/{match_id}/commands/" in written.getvalue()


@schemathesis.serializer("application/x-ndjson")
def as_sent(context, value):
    return value if isinstance(value, bytes) else str(value).encode(errors="replace")


@pytest.fixture
def _worker_for_uploads(web):
    started = [web.spawn("worker", "chores"), web.spawn("beat")]
    try:
        wait_for(lambda: "jobs" in workers.alive(), "the worker")
        yield
    finally:
        for process in started:
            process.terminate()
            process.wait(60)


@pytest.mark.usefixtures("_worker_for_uploads")
def test_no_request_gets_a_500_or_an_answer_that_the_schema_does_not_describe(web):
    owner = player(is_staff=True)
    names = Club(owner, owner).names
    # Made-up names find nothing, so most requests get real ones.
    real = {
        "match_id": [names["over"], names["running"], names["waiting"], names["private_over"]],
        "id": [names["drafted"], names["under_way"], names["paper"]],
        "pad_id": [names["pad"], names["friends_pad"], names["ended_pad"]],
        "upload_id": [names["upload"]],
        "ladder_id": [names["ladder"], "party"],
        "username": [names["owner"]],
        "number": [1],
    }
    schema = schemathesis.openapi.from_dict(web.http.get("/api/v1/schema/").json())
    statuses = []
    with requests.Session() as session:
        session.trust_env = False
        for operation in (each.ok() for each in schema.get_all_operations()):
            statuses += probe(operation, real, base_url=web.url, session=session, headers=token_of(owner))
    assert {200, 400} <= set(statuses)


def probe(operation, real, **sending):
    statuses = []

    @SEEDED
    @given(
        st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode),
        st.integers(0, 4),
    )
    def send(case, choice):
        for name in case.path_parameters if choice < 4 else ():
            case.path_parameters[name] = real[name][choice % len(real[name])]
        response = case.call(allow_redirects=False, **sending)
        statuses.append(response.status_code)
        case.validate_response(response, checks=CHECKS)

    send()
    return statuses
