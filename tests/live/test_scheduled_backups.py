"""The backups that the site makes by itself, with the real `pg_dump`."""

import math
import stat
import threading
import zipfile
from datetime import timedelta
from pathlib import Path

import pytest
from django.db.models import F
from django.test import override_settings
from prometheus_client.parser import text_string_to_metric_families

from uno_site import scheduled_backups
from uno_site.launcher import backups
from uno_site.models import ScheduledBackup
from uno_site.tasks import back_up


@pytest.fixture
def folder(committed, settings, tmp_path):
    ScheduledBackup.objects.all().delete()
    settings.UNO_BACKUP_DIR, settings.UNO_BACKUP_KEEP = tmp_path / "backups", 2
    return settings.UNO_BACKUP_DIR


def after(**time):
    """Runs the task that much later, and returns the newest backup's file."""
    ScheduledBackup.objects.update(started_at=F("started_at") - timedelta(**time))
    back_up()
    return Path(ScheduledBackup.objects.exclude(size=None).latest("started_at").path)


def metric(client, settings):
    settings.UNO_METRICS_TOKEN = "right"
    families = text_string_to_metric_families(client.get("/metrics", headers={"Authorization": "Bearer right"}).text)
    return {family.name: family.samples[0].value for family in families if family.samples}.get("uno_backup_age_seconds")


def test_they_are_off_until_a_folder_is_set(folder, settings, client):
    settings.UNO_BACKUP_DIR = None
    back_up()
    assert (ScheduledBackup.objects.count(), metric(client, settings)) == (0, None)
    assert "uno_site.tasks.back_up" in settings.CELERY_BEAT_SCHEDULE


def test_one_is_made_at_once_and_the_next_when_it_is_due(folder, settings, client):
    assert metric(client, settings) == math.inf
    first = after(hours=0)
    assert set(zipfile.ZipFile(first).namelist()) == {"backup.json", "database.dump", "secret_key"}
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, first)] == [0o700, 0o600]
    assert after(hours=23) == first
    assert 23 * 3600 <= metric(client, settings) < 24 * 3600
    assert after(hours=1) != first
    assert metric(client, settings) < 3600


def test_the_oldest_go_and_nobody_else_s_file(folder):
    replaced = after(days=1)
    replaced.write_text("Somebody put this in its place.")
    theirs = [folder / "uno-20200101-000000.zip", folder / "uno-20200101-000000-abcdef.zip"]
    for path in theirs:
        path.write_text("Another site's.")
    ours = [after(days=1) for _ in range(3)]
    assert set(folder.iterdir()) == {replaced, *theirs, *ours[1:]}


def test_a_failure_keeps_the_older_ones_and_is_tried_again_after_a_pause(folder, settings, caplog):
    older = [after(days=1), after(days=1)]
    settings.UNO_BACKUP_KEEP = 1
    with override_settings(DATABASE_CONNINFO=f"{settings.DATABASE_CONNINFO} dbname=no_such_database"):
        after(days=1)
    assert "pg_dump failed" in caplog.text
    after(minutes=5)
    assert set(folder.iterdir()) == set(older)
    assert scheduled_backups.age() > 24 * 3600
    newest = after(minutes=6)
    assert list(folder.iterdir()) == [newest]


def test_what_a_killed_backup_left_is_cleared_by_the_next(folder):
    first = after(days=1)
    ScheduledBackup.objects.update(size=None)
    first.unlink()
    (folder / f".{first.name}-x1y2z3").mkdir()
    (manual := folder / ".by-hand.zip-x1y2z3").mkdir()
    newest = after(minutes=11)
    assert set(folder.iterdir()) == {manual, newest}


def test_while_one_runs_another_returns_at_once_however_long_it_takes(folder, meanwhile, monkeypatch):
    begun, go_on, write = threading.Event(), threading.Event(), backups.back_up

    def slowly(path):
        begun.set()
        assert go_on.wait(30)
        write(path)

    monkeypatch.setattr(backups, "back_up", slowly)
    first = meanwhile(back_up)
    assert begun.wait(30)
    ScheduledBackup.objects.update(started_at=F("started_at") - timedelta(days=2))
    meanwhile(back_up).result(10)
    go_on.set()
    first.result()
    assert len(list(folder.iterdir())) == 1
