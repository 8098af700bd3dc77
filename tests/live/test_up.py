"""`manage.py up`. The site's data lies in a private folder, under a name with a space, a quote and Chinese in it."""

import os
import socket
import stat

import httpx
import pytest

from tests.fixtures.playing import finish, move, start_match, state_of
from tests.fixtures.site import is_alive, is_healthy, wait_for

LONG = {"preset": "classic", "hand_size": 15, "turn_seconds": 600}


@pytest.fixture(scope="module")
def api(own_site):
    with own_site.api(*own_site.accounts("ann")) as api:
        yield api


def one_line(done):
    assert done.returncode == 1
    (line,) = (done.stdout + done.stderr).splitlines()
    return line


def test_it_says_where_to_go_and_how_to_make_an_admin(own_site):
    assert f"ready at {own_site.url}/" in own_site.log
    assert "createsuperuser" in own_site.log
    assert '"level"' not in own_site.log


def test_it_serves_static_files_with_debug_off(own_site):
    styles = httpx.get(f"{own_site.url}/static/site/base.css")
    assert styles.headers["content-type"].startswith("text/css")
    assert "DEBUG" not in httpx.get(f"{own_site.url}/no/such/page/").text


def test_the_secret_key_and_the_database_socket_are_private(own_site):
    key = own_site.data / "secret_key"
    assert len(key.read_text()) >= 50
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    settings = dict(own_site.sql("SELECT name, setting FROM pg_settings"))
    assert (settings["listen_addresses"], settings["fsync"], settings["synchronous_commit"]) == ("", "on", "on")
    assert stat.S_IMODE(os.stat(settings["unix_socket_directories"]).st_mode) == 0o700
    assert own_site.child("postgres").uids().real != 0


def test_the_web_process_can_hand_memory_back(own_site):
    assert own_site.child("web").environ()["PYTHONMALLOC"] == "malloc"


def test_a_second_up_on_the_same_data_is_told_so_and_harms_nothing(own_site):
    assert f"process {own_site.process.pid}" in one_line(own_site.manage("up", "--port", 0, check=False))
    assert is_healthy(own_site.url)


def test_a_taken_port_is_named(make_site):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is already in use" in one_line(make_site().manage("up", "--port", port, check=False))


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("DATABASE_URL", "mysql://ann:hunter2@127.0.0.1/uno", "DATABASE_URL"),
        ("DATABASE_URL", "postgresql://ann:hunter2@/uno?host=/no/such/folder", "Can't set up the database"),
        ("UNO_PUBLIC_URL", "uno.example.org", "UNO_PUBLIC_URL"),
        ("UNO_DATA_DIR", __file__, "UNO_DATA_DIR"),
    ],
    ids=["not-postgresql", "no-server", "no-scheme", "a-file"],
)
def test_a_bad_setting_is_named_in_one_line(make_site, name, value, said):
    line = one_line(make_site(**{name: value}).manage("up", "--port", 0, check=False))
    assert said in line
    assert "hunter2" not in line


def test_every_process_that_dies_is_started_again(own_site, api):
    match = start_match(api, LONG)
    killed = {name: own_site.child(name) for name in ("web", "clock", "chores", "beat")}
    for process in killed.values():
        process.kill()
    wait_for(lambda: all(own_site.child(name) not in (None, old) for name, old in killed.items()), "new processes")
    finish(api, match)


def test_play_goes_on_after_postgresql_is_killed(own_site, api):
    match = start_match(api, LONG)
    acknowledged, web, killed = move(api, match), own_site.child("web"), own_site.child("postgres")
    killed.kill()
    wait_for(lambda: own_site.child("postgres") not in (None, killed) and is_healthy(own_site.url), "PostgreSQL")
    assert state_of(api, match)["seq"] >= acknowledged
    finish(api, match)
    assert own_site.child("web") == web


@pytest.mark.parametrize("victim", ["up", "everything"])
def test_after_kill_9_the_next_up_resumes_at_the_last_acknowledged_move(own_site, api, victim):
    match = start_match(api, LONG)
    acknowledged = move(api, match)
    then = api.get(f"matches/{match}/", params={"at": acknowledged}).json()["view"]
    processes = own_site.processes()
    own_site.kill() if victim == "everything" else own_site.process.kill()
    own_site.process.wait()

    own_site.start()
    assert not any(map(is_alive, processes))
    now = api.get(f"matches/{match}/", params={"at": acknowledged}).json()["view"]
    assert (now["hand"], now["top"], now["counts"]) == (then["hand"], then["top"], then["counts"])
    assert move(api, match) > acknowledged


def test_ctrl_c_leaves_nothing_running_and_commands_still_find_the_database(own_site, api):
    processes = own_site.processes()
    own_site.stop()
    assert own_site.process.returncode == 0
    assert not any(map(is_alive, processes))

    assert own_site.shell("from matches.accounts.models import User; print(User.objects.get().username)") == "ann"
    assert own_site.child("postgres") is None

    own_site.start("--host", "0.0.0.0")
    assert httpx.get(own_site.url, headers={"Host": "192.168.1.20:8000"}).status_code == 200
