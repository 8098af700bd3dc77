"""Scheduled backups, which are off until they have a folder."""

import os
from pathlib import Path

from uno_site.launcher import LaunchError, whole_number

_folder = os.environ.get("UNO_BACKUP_DIR")
UNO_BACKUP_DIR = Path(os.path.expanduser(_folder)) if _folder else None
if UNO_BACKUP_DIR and not UNO_BACKUP_DIR.is_absolute():  # Workers don't run in the folder where `up` was typed.
    raise LaunchError("UNO_BACKUP_DIR must be a full path, such as /var/backups/uno-site.")
UNO_BACKUP_HOURS = whole_number("UNO_BACKUP_HOURS", default=24, least=1)
UNO_BACKUP_KEEP = whole_number("UNO_BACKUP_KEEP", default=7, least=1)
