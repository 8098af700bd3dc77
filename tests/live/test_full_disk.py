"""A disk that fills up under a running site."""

import subprocess
from contextlib import suppress

import httpx
import psycopg
import pytest

from tests.fixtures.playing import finish, move, start_match
from tests.fixtures.site import Site, is_healthy, wait_for

LONG = {"preset": "classic", "hand_size": 15, "turn_seconds": 600}
LOG = "SELECT * FROM matches_entry WHERE match_id = %s AND seq <= %s ORDER BY seq"


class SmallDisk:
    """A file system of the site's own, filled to the last byte. PostgreSQL dies at the end of a WAL segment."""

    def __init__(self, site):
        self.site, self.filler = site, site.data / "filler"

    def fill(self):
        with suppress(OSError), open(self.filler, "wb", buffering=0) as filler:
            for _ in range(200):
                filler.write(bytes(2**20))
        if self.site.child("postgres"):
            with suppress(psycopg.OperationalError):
                for _ in range(10):
                    self.site.sql("SELECT pg_logical_emit_message(true, 'padding', ''); SELECT pg_switch_wal()")

    def free(self):
        self.filler.unlink()


class FullDevice:
    """Needs no mount: a file that PostgreSQL writes at each start leads to /dev/full. Like a quota, df misses it."""

    def __init__(self, site):
        self.site, self.file = site, site.data / "postgres/postmaster.opts"

    def fill(self):
        self.file.unlink(missing_ok=True)
        self.file.symlink_to("/dev/full")
        if server := self.site.child("postgres"):
            server.kill()

    def free(self):
        self.file.unlink()


@pytest.fixture(scope="module")
def site():
    site = Site()
    site.data.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=160m,mode=711", "tmpfs", site.data]
    site.mounted = subprocess.run(mount, capture_output=True).returncode == 0
    try:
        yield site.start()
    finally:
        site.stop()
        if site.mounted:
            subprocess.run(["umount", "--lazy", site.data], check=True)
        print(site.log)
        site.close()


@pytest.fixture(scope="module")
def api(site):
    return site.api(*site.accounts("ann"))


def disks_of(site):
    return [SmallDisk(site), FullDevice(site)] if site.mounted else [FullDevice(site)]


@pytest.mark.long
def test_up_and_the_pages_say_so_and_play_goes_on_once_there_is_room(site, api):
    for disk in disks_of(site):
        match = start_match(api, LONG)
        acknowledged = move(api, match)
        rows = site.sql(LOG, [match, acknowledged])
        disk.fill()

        wait_for(lambda: "disk is full" in httpx.get(site.url).text, "the notice")
        answer = api.get(f"matches/{match}/")
        assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
        assert "disk is full" in answer.json()["message"]
        assert "磁盘已满" in httpx.get(site.url, headers={"Accept-Language": "zh-CN"}).text
        wait_for(lambda: "The disk is full" in site.log, "`up` to say so")
        assert "disk is full" in site.manage("verify_logs", check=False).stderr

        disk.free()
        wait_for(lambda: is_healthy(site.url), "the site to come back")
        assert site.sql(LOG, [match, acknowledged]) == rows
        finish(api, match)
    assert site.process.poll() is None


@pytest.mark.long
def test_up_started_on_a_full_disk_waits_for_room(site, api):
    site.stop()
    disk, said = disks_of(site)[0], site.log.count("The disk is full")
    disk.fill()
    site.process = site.spawn("up", "--port", site.port)
    wait_for(lambda: site.log.count("The disk is full") > said, "`up` to say so")
    disk.free()
    wait_for(lambda: is_healthy(site.url), "the site to start")
    assert "Logs checked" in site.manage("verify_logs").stdout
