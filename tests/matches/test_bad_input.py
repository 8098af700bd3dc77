"""Bad input over HTTP gets a clear refusal, and changes nothing."""

import ast
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from django.test import Client
from django.utils import translation

import engine
import matches
from engine.refusals import Problem
from matches.models import Match
from matches.service import lobby, refusals
from tests.fixtures.bad_input import BAD_COMMANDS
from tests.fixtures.tables import PLAY, api, dealt, finished, log, outcome, player, rules, url

pytestmark = pytest.mark.django_db
JSON = "application/json"


@pytest.mark.parametrize("name", BAD_COMMANDS)
def test_a_bad_command_is_refused_with_its_cause_and_appends_nothing(name):
    text, code, cause = BAD_COMMANDS[name]
    match = dealt()
    response = api(match.users[0]).post(url(match, "commands/"), text, content_type=JSON)
    assert outcome(response) == ({"invalid": 400, "forbidden": 403}.get(code, 409), code)
    assert cause in response.json()["message"]
    assert log(match) == []


@pytest.mark.parametrize(
    ("body", "content_type", "status"),
    [(b"", JSON, 400), (b"\xff\xfe", JSON, 400), (b"type=draw", "application/x-www-form-urlencoded", 415)],
)
def test_a_body_that_is_not_json_is_refused_in_the_usual_shape(body, content_type, status):
    match = dealt()
    response = api(match.users[0]).post(url(match, "commands/"), body, content_type=content_type)
    assert (response.status_code, set(response.json())) == (status, {"code", "message"})


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "seats"),
        ([], "body"),
        ({"seats": 1}, "2..10"),
        ({"seats": 11}, "2..10"),
        ({"seats": "4"}, "seats"),
        ({"seats": 2, "colour": "R"}, "colour"),
        ({"seats": 2, "rules": "party"}, "rules"),
        ({"seats": 2, "rules": {"preset": "wild"}}, "party | classic"),
        ({"seats": 2, "rules": {"no_such_option": True}}, "no_such_option"),
        ({"seats": 2, "rules": {"target": 0}}, "1..5000"),
        ({"seats": 2, "rules": {"turn_seconds": 10**40}}, "turn_seconds"),
        ({"seats": 2, "rules": {"stacking": "sometimes"}}, "stacking"),
        ({"seats": 2, "rules": {"twins": 1}}, "twins"),
        ({"seats": 10, "rules": {"hand_size": 11}}, "100"),
        ({"seats": 2, "bots": "basic"}, "bots"),
        ({"seats": 2, "bots": ["clever"]}, "basic"),
        ({"seats": 2, "bots": [["basic"]]}, "bots"),
        ({"seats": 2, "bots": ["basic", "basic"]}, "more bots"),
        ({"seats": 2, "rated": "yes"}, "rated"),
        ({"seats": 2, "entropy": "\0"}, "entropy"),
        ({"seats": 2, "entropy": "a" * 65}, "entropy"),
    ],
    ids=str,
)
def test_an_impossible_table_is_refused_with_its_cause_and_not_made(body, cause):
    response = api(player()).post("/api/v1/matches/", body)
    assert outcome(response) == (400, "invalid")
    assert cause in response.json()["message"]
    assert not Match.objects.exists()


@pytest.mark.parametrize(
    "query",
    ["?at=3", "?at=-1", "?at=x", "?at=²", "?at=" + "9" * 5000, "?seat=3", "?seat=-1", "?seat=x", "events/?after=1.5"],
    ids=lambda query: query[:20],
)
def test_an_impossible_query_is_refused(query):
    assert outcome(api().get(url(finished(), query))) == (400, "invalid")


@pytest.mark.parametrize(
    "path", ["matches/NOPE/", "matches/牌/", f"matches/{'a' * 300}/", "nothing/", "matches/?page=x"]
)
def test_an_address_that_names_nothing_is_a_404_in_the_usual_shape(path):
    assert outcome(api().get(f"/api/v1/{path}")) == (404, "not_found")


def test_a_command_needs_a_login_and_a_seat():
    match, revoked = dealt(), api(user := player())
    user.tokens.all().delete()
    answers = [outcome(each.post(url(match, "commands/"), PLAY)) for each in (api(), revoked, api(player()))]
    assert answers == [(401, "unauthorized"), (401, "unauthorized"), (403, "forbidden")]
    assert log(match) == []


def test_a_cookie_moves_only_with_the_csrf_token():
    match, browser = dealt(), Client(enforce_csrf_checks=True)
    browser.force_login(match.users[0], "django.contrib.auth.backends.ModelBackend")
    assert outcome(browser.post(url(match, "commands/"), PLAY, JSON)) == (403, "forbidden")
    browser.cookies["csrftoken"] = token = "a" * 32
    assert browser.post(url(match, "commands/"), PLAY, JSON, headers={"X-CSRFToken": token}).json() == {"seq": 2}


def test_a_command_before_the_deal_is_told_whether_the_table_is_still_open(time):
    match = lobby.create(host := player(), 2, rules())
    assert api(host).post(url(match, "commands/"), PLAY).json()["rule"] == "not_started"
    time.sweep_after(lobby.EXPIRY_MS)
    assert api(host).post(url(match, "commands/"), PLAY).json()["rule"] == "match_over"


def test_a_refusal_is_in_the_callers_language():
    match = dealt()
    sent = PLAY | {"card": "R4"}
    response = api(match.users[2]).post(url(match, "commands/"), sent, headers={"Accept-Language": "zh-CN"})
    with translation.override("zh-hans"):
        assert response.json()["message"] == str(refusals.RULE_TEXTS["not_your_turn"])
    assert not response.json()["message"].isascii()


def words_in(node):
    """The strings that an expression can give."""
    if isinstance(node, ast.IfExp):
        return words_in(node.body) | words_in(node.orelse)
    if ast.unparse(node).endswith("rules.last_card"):
        return set(get_args(get_type_hints(engine.Rules)["last_card"])) - {"any"}
    return {node.value} if isinstance(node, ast.Constant) and isinstance(node.value, str) else set()


def rules_in_the_source():
    """Those that are written into a `Refusal`, and those that reach one through `misfit` or a `rule` argument."""
    files = [path for package in (engine, matches) for path in Path(package.__file__).parent.rglob("*.py")]
    nodes = [
        node
        for path in files
        if "Refusal" in (text := path.read_text()) or path.name == "legal.py"
        for node in ast.walk(ast.parse(text))
    ]
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    takes_rule = {"Refusal": 1} | {
        each.name: place for each in functions for place, given in enumerate(each.args.args) if given.arg == "rule"
    }
    for node in nodes:
        if isinstance(node, ast.Call) and (name := ast.unparse(node.func).split(".")[-1]) in takes_rule:
            yield from (word for given in node.args[takes_rule[name] :][:1] for word in words_in(given))
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "rule":
            yield from words_in(node.value)
        elif isinstance(node, ast.FunctionDef) and "misfit" in node.name:
            returns = [each for each in ast.walk(node) if isinstance(each, ast.Return)]
            yield from (word for each in returns for word in words_in(each.value))


def test_every_rule_that_can_refuse_a_move_has_a_text_and_every_text_a_rule():
    assert set(rules_in_the_source()) == set(refusals.RULE_TEXTS)


def test_every_way_to_be_malformed_has_a_text():
    assert set(get_args(Problem)) == set(refusals.PROBLEM_TEXTS)
