"""Backups that the site makes by itself, into UNO_BACKUP_DIR."""

import logging
import math
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from uno_site.launcher import LaunchError, backups
from uno_site.models import ScheduledBackup

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=10)
LOCK = "hashtext('uno-site scheduled backup')"


def age() -> float:
    """Seconds since the moment that the newest whole backup shows."""
    newest = ScheduledBackup.objects.exclude(size=None).order_by("started_at").last()
    return (timezone.now() - newest.started_at).total_seconds() if newest else math.inf


def back_up_if_due() -> None:
    if not (folder := settings.UNO_BACKUP_DIR):
        return
    with _unless_another_runs() as alone:
        if not (alone and _is_due()):
            return
        try:
            _forget_failures()
            _write(folder)
            _delete_the_oldest(folder)
        except (LaunchError, OSError) as error:
            logger.error("The scheduled backup to %s failed, and older ones are kept: %s", folder, error)


@contextmanager
def _unless_another_runs() -> Iterator[bool]:
    """The lock is the database's, since workers may be on several machines. It goes with a worker that dies."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_try_advisory_lock({LOCK})")
        (alone,) = cursor.fetchone()
        try:
            yield alone
        finally:
            if alone:
                cursor.execute(f"SELECT pg_advisory_unlock({LOCK})")


def _is_due() -> bool:
    just_failed = ScheduledBackup.objects.filter(size=None, started_at__gt=timezone.now() - RETRY_AFTER)
    return age() >= settings.UNO_BACKUP_HOURS * 3600 and not just_failed.exists()


def _forget_failures() -> None:
    for failed in ScheduledBackup.objects.filter(size=None):
        backups.remove_drafts(Path(failed.path))
        failed.delete()


def _write(folder: Path) -> None:
    now = timezone.now()
    path = folder / f"uno-{now:%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.zip"  # Sites may share a folder.
    backup = ScheduledBackup.objects.create(path=str(path), started_at=now)
    backups.make_folder(folder)
    backups.back_up(path)
    backup.size = path.stat().st_size
    backup.save()
    logger.info("Wrote the scheduled backup %s", path)


def _delete_the_oldest(folder: Path) -> None:
    """Counts only the files that are still here: one may have been moved, or be on another machine."""
    here = [backup for backup in ScheduledBackup.objects.order_by("-started_at") if _is_in(folder, backup)]
    for backup in here[settings.UNO_BACKUP_KEEP :]:
        Path(backup.path).unlink()
        backup.delete()


def _is_in(folder: Path, backup: ScheduledBackup) -> bool:
    path = Path(backup.path)
    return path.parent == folder and path.exists() and path.lstat().st_size == backup.size
