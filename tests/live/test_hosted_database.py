"""`up` with DATABASE_URL and no Redis: Celery and the sockets' doorbell must use TLS too, or they can't connect."""

import ctypes
import os
import socket
import struct
from pathlib import Path

import httpx
import psycopg
import pytest
from websockets.sync.client import connect

from tests.fixtures.playing import finish, start_match
from tests.fixtures.servers import DATABASE_PASSWORD, Postgres
from tests.fixtures.settings import read_settings
from tests.fixtures.site import Site, is_healthy, wait_for


@pytest.fixture(scope="module")
def hosted():
    host = Site()
    with Postgres(host.folder) as postgres, Site(DATABASE_URL=postgres.url) as site:
        yield postgres, site, *site.accounts("ann")
    host.close()


def test_a_match_is_played_with_no_embedded_database(hosted):
    _, site, ann = hosted
    finish(site.api(ann), start_match(site.api(ann)))
    assert not (site.data / "postgres").exists()


def test_it_can_be_backed_up(hosted):
    _, site, _ = hosted
    site.manage("backup", site.folder / "hosted.zip")
    assert (site.folder / "hosted.zip").stat().st_size > 10_000


def seconds_until_each_probe(port):
    """For each idle connection to that port, as the kernel lists it."""
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    timers = [row[5].split(":") for row in rows if row[2].endswith(f":{port:04X}") and row[3] == "01"]
    return [int(ticks, 16) / 100 if kind == "02" else float("inf") for kind, ticks in timers if kind in ("00", "02")]


def test_every_connection_of_every_process_probes_a_silent_server(hosted):
    postgres, site, ann = hosted
    with connect(f"{site.ws_url}/ws/matches/{start_match(site.api(ann))}/", additional_headers=ann.headers) as table:
        table.recv(30)
        waits = seconds_until_each_probe(postgres.port)
        queries = " ".join(query for (query,) in site.sql("SELECT query FROM pg_stat_activity WHERE usename = user"))
    assert "LISTEN" in queries
    assert "pgmq" in queries
    assert len(waits) >= 6
    assert max(waits) <= 10


def fall_silent(connection):
    """From now on the kernel drops all that the server sends, as a dead link would."""
    so_attach_filter = 26
    drop_everything = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0))
    with socket.socket(fileno=os.dup(connection.fileno())) as line:
        line.setsockopt(socket.SOL_SOCKET, so_attach_filter, struct.pack("HP", 1, ctypes.addressof(drop_everything)))


@pytest.mark.parametrize(("own", "timeout"), [("", "25000"), ("&tcp_user_timeout=0", "0")])
def test_the_host_s_own_patience_overrules_the_site_s(hosted, own, timeout):
    options = read_settings("base", DATABASE_URL=hosted[0].url + own)["DATABASES"]["default"]["OPTIONS"]
    assert options["tcp_user_timeout"] == timeout


def test_a_query_to_a_silent_server_fails_instead_of_hanging(hosted):
    conninfo = read_settings("base", DATABASE_URL=hosted[0].url + "&tcp_user_timeout=500")["DATABASE_CONNINFO"]
    with psycopg.connect(conninfo, autocommit=True) as connection:
        fall_silent(connection)
        with pytest.raises(psycopg.OperationalError, match="timed out"):
            connection.execute("SELECT")


def test_while_the_database_is_down_everyone_is_told_so_and_then_the_site_recovers(hosted, open_page):
    postgres, site, ann = hosted
    api, page = site.api(ann), open_page(ann, site=site, phone=True)
    match = start_match(api)
    postgres.stop()

    for response in (api.get(f"matches/{match}/"), api.post("matches/", json={"seats": 2})):
        assert (response.status_code, response.json()["code"]) == (503, "unavailable")
    assert httpx.get(f"{site.url}/healthz").json()["database"] == "down"
    assert page.goto("/").status == 503
    assert "database" in page.inner_text("main")

    with page.expect_response(f"{site.browser_url}/") as reloaded:
        postgres.start(tied=True)
    assert reloaded.value.status == 200
    wait_for(lambda: is_healthy(site.url), "the sweep")
    finish(api, match)
    assert DATABASE_PASSWORD not in site.log
