"""A web process with its limits on: bad frames, floods, and clients that never read."""

import json
import socket
import sys
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.client import ClientProtocol
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from engine.commands import CLOCK_COMMANDS, ORGANISER_COMMANDS, SEAT_COMMANDS
from matches.common import limits
from tests.fixtures.bad_input import BAD_COMMANDS
from tests.fixtures.serving import PATIENCE, token_of, web_processes
from tests.fixtures.site import ROOT, wait_for
from tests.fixtures.tables import PLAY, dealt, log, outcome, player, url

MB = 1024 * 1024
SOCKETS_A_USER, SOCKETS_AN_ADDRESS, REFUSALS, COMMANDS = 3, 6, 50, 120
# Smaller allowances that refill slowly are soon reached, however busy the machine is.
WITH_SMALL_LIMITS = f"""
from matches.common import limits
from uno_site.manage import main
limits.SOCKETS_A_USER, limits.SOCKETS_AN_ADDRESS = {SOCKETS_A_USER}, {SOCKETS_AN_ADDRESS}
limits.RATES.update(refusal=limits.Rate({REFUSALS}, 10**6), command=limits.Rate({COMMANDS}, 10**6))
main()
"""


@pytest.fixture(scope="module")
def webs(committed):
    with web_processes(
        command=(sys.executable, "-c", WITH_SMALL_LIMITS), PYTHONPATH=ROOT, UNO_RATE_LIMITS="on"
    ) as sites:
        yield sites


def test_a_bad_frame_is_refused_with_its_cause_and_the_socket_plays_on(web):
    match = dealt()
    link = web.watch(match, match.users[0])
    for name, (text, code, cause) in BAD_COMMANDS.items():
        answer = link.ask(text)
        assert (answer["code"], cause in answer["message"]) == (code, True), name
    assert log(match) == []
    assert link.ask(json.dumps(PLAY).encode()) == {"reply": "play", "seq": 2}


def test_a_spectators_command_is_refused(web):
    match = dealt()
    assert [web.watch(match, user).ask(PLAY)["code"] for user in (None, player())] == ["forbidden"] * 2
    assert log(match) == []


@pytest.mark.parametrize("after", ["-1", "x", "", "1.0", "%C2%B2", "9" * 30])
def test_an_impossible_place_to_resume_from_is_refused(web, after):
    link = web.connect(dealt(), query=f"after={after}")
    assert ("after" in link.next("code")["message"], link.closed()) == (True, 4400)


@pytest.mark.parametrize("match", ["%00", "%ED%A0%80", "a" * 500])
def test_a_socket_to_an_impossible_match_is_refused(web, match):
    assert web.connect(match).closed() == 4404


def test_a_socket_to_another_path_is_refused(web):
    with pytest.raises(InvalidStatus):
        web.connect("a/b")


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=6,
)
LIKELY = {
    "type": st.sampled_from(SEAT_COMMANDS + CLOCK_COMMANDS + ORGANISER_COMMANDS),
    "card": st.sampled_from(["R1", "R5", "G7", "WW", "WD"]),
    "colour": st.sampled_from("RYGBW"),
    "uno": st.booleans(),
    **dict.fromkeys(["seen", "count", "target", "seat", "ms", "not_before"], st.integers(-1, 4)),
}
SOUND = st.fixed_dictionaries(
    {"id": st.just("a"), "seen": st.just(1), "type": LIKELY["type"]}, optional=dict(list(LIKELY.items())[1:4])
)
BENT = st.builds(
    lambda sound, name, value: sound | {name: value},
    SOUND,
    st.sampled_from(["id", *LIKELY]),
    VALUES | st.one_of(*LIKELY.values()),
)
CUT = st.builds(
    lambda text, at, noise: text[:at] + noise + text[at + 1 :],
    SOUND.map(json.dumps),
    st.integers(0, 40),
    st.text(max_size=2),
)
FRAMES = (SOUND | BENT | VALUES).map(json.dumps) | CUT | st.binary(max_size=30)


def test_any_frame_at_all_gets_an_answer_and_only_an_accepted_one_appends(web):
    @settings(max_examples=15, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.lists(FRAMES, min_size=20, max_size=20))
    def check(frames):
        match = dealt()
        link = web.watch(match, match.users[0])
        answers = [link.ask(frame) for frame in frames]
        assert all("seq" in answer or answer["message"] for answer in answers)
        assert "rate_limited" not in [answer.get("code") for answer in answers]
        assert len(log(match)) == len({answer["seq"] for answer in answers if "seq" in answer})

    check()


@pytest.mark.parametrize("padding", [" " * limits.COMMAND_BYTES, "牌" * (limits.COMMAND_BYTES // 2)], ids=len)
def test_an_oversized_command_is_refused(web, padding):
    match = dealt()
    text = json.dumps(PLAY | {"not_before": padding}, ensure_ascii=False)
    assert web.watch(match, match.users[0]).ask(text)["code"] == "too_large"
    assert log(match) == []


def test_an_oversized_frame_closes_the_socket(web, settings):
    match = dealt()
    link = web.watch(match, match.users[0])
    link.send(json.dumps(PLAY) + " " * settings.UNO_FRAME_LIMIT)
    assert (link.closed(), log(match)) == (1009, [])


@pytest.mark.parametrize("wrap", [bytes, lambda body: iter([body])], ids=["with a length", "chunked"])
def test_an_oversized_body_is_refused(web, settings, wrap):
    match = dealt()
    body = json.dumps(PLAY).encode() + b" " * settings.UNO_BODY_LIMIT
    headers = token_of(match.users[0]) | {"Content-Type": "application/json", "Connection": "close"}
    assert outcome(web.http.post(url(match, "commands/"), content=wrap(body), headers=headers)) == (413, "too_large")
    assert log(match) == []


def flood(link, command, count):
    for _ in range(count):
        link.send(command)
    return [link.next("reply").get("code") for _ in range(count)]


def test_a_flood_of_refused_commands_is_cut_off_for_that_player_at_that_table_alone(web):
    match = dealt()
    codes = flood(web.watch(match, flooder := match.users[2]), "{}", REFUSALS + 1)
    assert codes == ["invalid"] * REFUSALS + ["rate_limited"]
    assert web.watch(match, match.users[0]).ask(PLAY)["seq"] == 2
    assert web.watch(dealt(), flooder).ask(PLAY)["code"] == "forbidden"


def test_a_users_sockets_and_requests_share_one_allowance_of_commands(web):
    match = dealt()
    links = [web.watch(match, match.users[0]) for _ in range(2)]
    assert [flood(link, PLAY, COMMANDS // 2) for link in links] == [[None] * (COMMANDS // 2)] * 2
    assert links[0].ask({"type": "ping"})["code"] == "rate_limited"
    assert web.http.post(url(match, "commands/"), json=PLAY, headers=token_of(match.users[0])).status_code == 429


def test_a_user_may_hold_only_so_many_sockets(web):
    match = dealt()
    headers = token_of(match.users[0])
    links = [web.watch(match, headers=headers) for _ in range(SOCKETS_A_USER)]
    extra = web.connect(match, match.users[0])
    assert (extra.next("code")["code"], extra.closed()) == ("too_many_sockets", 4429)
    assert web.connect(match, match.users[1]).frame()["seq"] == 1
    links[0].link.close()
    wait_for(lambda: "view" in json.loads(web.connect(match, headers=headers).link.recv(PATIENCE)), "a free place")


def bare_socket(web, match, headers):
    """A client with no thread to read for it. Gives the socket and its protocol, with the handshake sent."""
    protocol = ClientProtocol(parse_uri(f"{web.ws_url}/ws/matches/{match.id}/"))
    request = protocol.connect()
    request.headers.update(headers)
    protocol.send_request(request)
    bare = socket.create_connection(("127.0.0.1", web.port), PATIENCE)
    web.links.append(bare)
    bare.sendall(b"".join(protocol.data_to_send()))
    return bare, protocol


def messages(bare, protocol):
    while data := bare.recv(MB):
        protocol.receive_data(data)
        for event in protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                yield json.loads(event.data)


def test_visitors_at_one_address_may_hold_only_so_many_sockets(web):
    match, address = dealt(), {"X-Forwarded-For": "127.0.0.2"}  # As a proxy on this machine would name them.
    for _ in range(SOCKETS_AN_ADDRESS):
        web.watch(match, headers=address)
    assert web.connect(match, headers=address).closed() == 4429
    assert web.connect(match).frame()["seq"] == 1
    assert web.connect(match, headers=address | token_of(match.users[0])).frame()["seq"] == 1


def test_a_client_that_never_reads_holds_up_nobody_piles_up_nothing_and_misses_nothing(web):
    match = dealt(preset="classic", pile=["Y1"] * 20)
    bare, protocol = bare_socket(web, match, token_of(player()))
    assert next(messages(bare, protocol))["seq"] == 1

    # Each answer repeats the id, so the pipe towards the client fills. Then the server must stop reading too.
    protocol.send_text(json.dumps({"id": "x" * 4000}).encode())
    chunk, sent = b"".join(protocol.data_to_send()) * 50, 0
    bare.settimeout(1)
    with suppress(TimeoutError):
        while sent < 100 * MB:
            sent += bare.send(chunk[sent % len(chunk) :])
    assert sent < 100 * MB

    links = [web.watch(match, user) for user in match.users]
    for seen in range(1, 31):
        command = {"id": str(seen), "seen": seen, "type": "draw" if seen % 2 else "pass"}
        assert links[(seen - 1) // 2 % 3].ask(command)["seq"] == seen + 1
    assert [link.frame(31)["seq"] for link in links] == [31] * 3

    bare.settimeout(PATIENCE)
    frames = (message["seq"] for message in messages(bare, protocol) if "view" in message)
    assert [next(frames) for _ in range(30)] == list(range(2, 32))
