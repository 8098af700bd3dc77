"""Backups, and the upgrade to a newer PostgreSQL that goes through them."""

import json
import stat
import zipfile

import httpx
import pytest

from tests.fixtures.playing import finish, move, start_match
from tests.fixtures.site import missing, wait_for
from uno_site.launcher import LaunchError, programs

LOG = "SELECT * FROM matches_entry WHERE match_id = %s ORDER BY seq"
MAJOR = "SELECT current_setting('server_version_num')::int / 10000"
USERS = "from matches.accounts.models import User; print(sorted(User.objects.values_list('username', flat=True)))"
WITH_ONLY_THE_PROGRAMS_IN = """
from pathlib import Path
from django.core.management import call_command
from matches.accounts.models import User
from uno_site.launcher import programs
programs._candidates, programs.fetch = lambda program: [Path({folder!r})], None
call_command("backup", {path!r})
User.objects.create(username="bob")
call_command("restore", {path!r}, "--replace")
"""


def newest_programs():
    try:
        return programs.find("initdb", programs.FETCHED_MAJOR, {})
    except LaunchError:
        missing(f"PostgreSQL {programs.FETCHED_MAJOR}")


@pytest.fixture(scope="module")
def saved(own_site):
    """A backup, taken with one match finished, and another match and a scorepad in play."""
    (ann,) = own_site.accounts("安")
    api = own_site.api(ann)
    finished = start_match(api)
    finish(api, finished)
    running = start_match(api, {"preset": "classic", "hand_size": 15})
    acknowledged = move(api, running)
    pad = api.post("scorepads/", json={"players": ["安", {"name": "Bo"}]}).raise_for_status().json()["id"]
    api.post(f"scorepads/{pad}/rounds/", json={"id": "a", "winner": 0, "hands": [0, 27]}).raise_for_status()
    own_site.manage("backup", own_site.folder)
    (path,) = own_site.folder.glob("uno-*.zip")
    return {
        "path": path,
        "ann": ann,
        "finished": finished,
        "running": running,
        "acknowledged": acknowledged,
        "pad": pad,
    }


def test_a_backup_is_private_and_never_overwrites(own_site, saved):
    assert stat.S_IMODE(saved["path"].stat().st_mode) == 0o600
    assert "exists already" in own_site.manage("backup", saved["path"], check=False).stderr


def test_a_running_site_is_not_restored_over(own_site, saved):
    assert "in use" in own_site.manage("restore", saved["path"], "--replace", check=False).stderr


def test_restored_into_a_newer_postgresql_every_log_verifies_and_play_goes_on(own_site, saved, make_site):
    newest_programs()
    if own_site.sql(MAJOR)[0][0] >= programs.FETCHED_MAJOR:
        missing("An older PostgreSQL")
    site = make_site(UNO_POSTGRES_VERSION=programs.FETCHED_MAJOR)
    site.manage("restore", saved["path"])
    del site.env["UNO_POSTGRES_VERSION"]  # The data says which version it needs.
    site.start()

    assert site.sql(MAJOR) == [(programs.FETCHED_MAJOR,)]
    assert site.sql(LOG, [saved["finished"]]) == own_site.sql(LOG, [saved["finished"]])
    assert move(site.api(saved["ann"]), saved["running"]) > saved["acknowledged"]
    finish(site.api(saved["ann"]), saved["running"])
    assert "Logs checked: 2," in site.manage("verify_logs").stdout
    assert "安" in httpx.get(site.url, cookies={"sessionid": saved["ann"].session}).text
    played = {"id": "b", "winner": 1, "hands": [["WD"], 0]}
    assert site.api(saved["ann"]).post(f"scorepads/{saved['pad']}/rounds/", json=played).json()["totals"] == [27, 50]
    for log in ("matches_entry", "scorepads_padentry"):
        with pytest.raises(Exception, match="append"):
            site.sql(f"DELETE FROM {log}")


@pytest.mark.long
def test_with_only_newer_programs_a_backup_is_made_and_goes_back_into_the_older_server(saved, make_site):
    site = make_site()
    site.manage("restore", saved["path"])
    if int((site.data / "postgres/PG_VERSION").read_text()) >= programs.FETCHED_MAJOR:
        missing("An older PostgreSQL")
    path = site.folder / "newer.zip"
    site.shell(WITH_ONLY_THE_PROGRAMS_IN.format(folder=str(newest_programs()), path=str(path)))
    assert json.loads(zipfile.ZipFile(path).read("backup.json"))["pg_dump"] == programs.FETCHED_MAJOR
    assert site.shell(USERS) == "['安']"


@pytest.mark.long
def test_a_worker_makes_a_scheduled_backup_which_a_restored_site_does_not_count_as_its_own(make_site, tmp_path):
    site = make_site(UNO_BACKUP_DIR=tmp_path, UNO_BACKUP_HOURS=6).start()
    assert f"{tmp_path} every 6 h" in site.log
    site.shell("from uno_site.tasks import back_up; back_up.delay()")
    wait_for(lambda: site.sql("SELECT id FROM uno_site_scheduledbackup WHERE size > 0"), "the backup")
    site.stop()
    site.manage("restore", *tmp_path.iterdir())
    assert site.shell("from uno_site.models import ScheduledBackup; print(ScheduledBackup.objects.count())") == "0"


@pytest.mark.long
def test_data_is_replaced_only_when_asked_and_only_by_a_whole_backup(saved, make_site):
    site = make_site()
    site.manage("restore", saved["path"])
    site.accounts("bob")
    cut = site.folder / "cut.zip"
    with zipfile.ZipFile(saved["path"]) as whole, zipfile.ZipFile(cut, "w") as archive:
        archive.writestr("backup.json", whole.read("backup.json"))
        archive.writestr("database.dump", whole.read("database.dump")[:-2000])

    assert "--replace" in site.manage("restore", saved["path"], check=False).stderr
    assert "isn't a backup" in site.manage("restore", __file__, "--replace", check=False).stderr
    assert "nothing was changed" in site.manage("restore", cut, "--replace", check=False).stderr
    assert site.shell(USERS) == "['bob', '安']"
    site.manage("restore", saved["path"], "--replace")
    assert site.shell(USERS) == "['安']"
