"""Two web processes behind nginx, with Redis and several workers: first as hosted, then under faults."""

import asyncio
import copy
import json
import re
from contextlib import ExitStack

import httpx
import pytest
from websockets.sync.client import connect

from tests.faults.checker import Evidence, check
from tests.faults.fleet import Fleet
from tests.faults.run import UPSETS, Run, summary
from tests.fixtures.playing import choose
from tests.fixtures.site import PASSWORD


@pytest.fixture(scope="module")
def fleet():
    with Fleet() as fleet:
        yield fleet
        print(fleet.site.log)


@pytest.fixture
def browser(fleet):
    with httpx.Client(base_url=fleet.url, verify=fleet.tls, timeout=30, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def evidence(fleet):
    """The short form of the fault run: one fault of each kind."""
    run = Run(fleet)
    faults = [(part, 0) for part in ("web-0", "clock-0", "beat", "redis", "postgres", "chores-0", *UPSETS)]
    evidence = run.through(faults)
    assert run.stalls == []
    return evidence


def test_plain_http_leads_to_https_and_metrics_stay_inside(fleet, browser):
    assert httpx.get(f"http://127.0.0.1:{fleet.nginx.plain_port}/").headers["location"].startswith("https://")
    assert "max-age" in browser.get("/").headers["strict-transport-security"]
    assert browser.get("/metrics", headers={"Authorization": "Bearer fleet"}).status_code == 404
    assert browser.get("/", headers={"Host": "elsewhere.example"}).status_code == 400


def test_a_form_works_through_the_proxy_which_tells_the_visitor_s_real_address(fleet):
    fleet.site.accounts("visitor")
    transport = httpx.HTTPTransport(verify=fleet.tls, local_address="127.0.0.9")
    headers = {"Origin": fleet.url, "X-Forwarded-For": "203.0.113.5"}
    with httpx.Client(base_url=fleet.url, transport=transport, headers=headers, timeout=30) as client:
        client.get("/admin/login/")
        form = {"csrfmiddlewaretoken": client.cookies["csrftoken"], "username": "visitor"}
        client.post("/admin/login/", data={**form, "password": "wrong"})
        assert fleet.site.sql("SELECT host(ip_address) FROM axes_accessattempt") == [("127.0.0.9",)]
        response = client.post("/accounts/login/", data={**form, "password": PASSWORD})
        assert response.status_code == 302
        assert next(cookie for cookie in client.cookies.jar if cookie.name == "sessionid").secure


def next_frame(socket, wanted):
    while not wanted(frame := json.loads(socket.recv(30))):
        pass
    return frame


def test_seats_on_different_processes_see_each_other_s_moves(fleet, browser):
    ann, bob = fleet.site.accounts("ann", "bob")
    browser.base_url = f"{fleet.url}/api/v1/"
    table = {"seats": 2, "rules": {"preset": "classic", "hand_size": 15}}
    match = browser.post("matches/", json=table, headers=ann.headers).json()["id"]
    browser.post(f"matches/{match}/join/", headers=bob.headers).raise_for_status()
    url = f"wss://localhost:{fleet.nginx.port}/ws/matches/{match}/"

    with ExitStack() as stack:
        sockets = [
            stack.enter_context(connect(url, ssl=fleet.tls, additional_headers=each.headers, proxy=None))
            for each in (ann, bob)
        ]

        views = [json.loads(socket.recv(30))["view"] for socket in sockets]
        assert [re.search(r"^uno_sockets (.*)", fleet.metrics(number), re.M)[1] for number in (0, 1)] == ["1.0", "1.0"]
        mover = views[0]["turn"]
        command = {**choose(views[mover]), "id": "first", "seen": 1}
        sockets[mover].send(json.dumps(command))
        seq = next_frame(sockets[mover], lambda frame: "reply" in frame)["seq"]
        seen = next_frame(sockets[1 - mover], lambda frame: frame.get("seq") == seq)
    assert seen["events"][0]["seat"] == mover


def test_restarting_one_web_process_at_a_time_loses_nothing(fleet):
    run = Run(fleet, tables=2, seed=2, crowds=False)
    evidence = run.through([("web-0", 0), ("web-1", 1)], lambda fault: asyncio.to_thread(fleet.restart, fault[1]))
    assert [*run.stalls, *check(evidence)] == []


@pytest.mark.long
def test_killing_each_part_in_turn_loses_nothing(evidence):
    assert check(evidence) == []
    counts = summary(evidence)
    assert min(counts["jump-ins"], counts["commands resent"], counts["rated"], counts["people waited for"]) > 0


def log_a_command_twice(record, ratings):
    last = record.rows[-1]
    record.rows.append((last[0] + 1, *last[1:4], [], last[5]))


def show_a_move_that_was_not_made(record, ratings):
    record.diaries[0].frames[3] = (4, [{"type": "passed", "seat": 9}])


def skip_a_frame(record, ratings):
    del record.diaries[0].frames[3]


def leave_a_stale_view(record, ratings):
    record.diaries[0].view["pile"] += 1


def stick(record, ratings):
    record.status = "running"


def rate_twice(record, ratings):
    ratings[record.usernames[0]] += 1


def time_somebody_out(record, ratings):
    record.rows[3][4].append({"type": "timed_out", "seat": 0, "timeouts": 1, "away": False})


@pytest.mark.parametrize(
    ("plant", "complaint"),
    [
        (log_a_command_twice, "twice"),
        (show_a_move_that_was_not_made, "isn't in the log"),
        (skip_a_frame, "once each and in order"),
        (leave_a_stale_view, "last view"),
        (stick, "stuck"),
        (rate_twice, "rated once"),
        (time_somebody_out, "forfeit"),
    ],
)
@pytest.mark.long
def test_the_checker_fails_on_a_planted_fault(evidence, plant, complaint):
    planted = copy.deepcopy(evidence)
    plant(next(record for record in planted.records if record.rated), planted.ratings)
    assert any(complaint in problem for problem in check(planted))


def seat_twice(seating):
    seating.seats.append(seating.seats[-1])


def seat_untold(seating):
    seating.seats[0] = seating.seats[0]._replace(match="elsewhere")


def deal_too_soon(seating):
    seating.seats[0] = seating.seats[0]._replace(awaited=True, entropy="")


def start_twice(seating):
    round, (_, seats) = seating.rounds.popitem()
    seating.rounds[round] = (2, seats)


def miscount_standings(seating):
    standings, _ = next(iter(seating.standings.values()))
    standings["results"][0]["points"] += 1


@pytest.mark.parametrize(
    ("plant", "complaint"),
    [
        (seat_twice, "seated twice"),
        (seat_untold, "without being told"),
        (deal_too_soon, "had arrived"),
        (start_twice, "once and whole"),
        (miscount_standings, "rebuild's"),
    ],
)
@pytest.mark.long
def test_the_checker_fails_on_a_planted_fault_of_seating(evidence, plant, complaint):
    planted = copy.deepcopy(evidence)
    plant(planted.seating)
    assert any(complaint in problem for problem in check(planted))


@pytest.mark.long
def test_the_checker_fails_when_the_database_loses_an_acknowledged_move(fleet, evidence):
    records = copy.deepcopy(evidence.records)
    match, last = records[0].match, len(records[0].rows)
    fleet.site.sql(
        "ALTER TABLE matches_entry DISABLE TRIGGER USER;"
        f"DELETE FROM matches_entry WHERE match_id = '{match}' AND seq = {last}"
    )
    problems = check(Evidence.gather(fleet.site, records))
    assert any(f"saw a move at {last} that isn't in the log" in problem for problem in problems)
    assert any(f"acknowledged as {last}" in problem for problem in problems)
