"""Whether the embedded database has run out of disk."""

import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

# PostgreSQL's log grows 16 MiB at a time, and it needs a new piece to start.
ROOM_BYTES = 32 * 1024 * 1024
NO_ROOM = re.compile(rb"No space left on device|Disk quota exceeded|Disc quota exceeded")
RECENT_SECONDS = 15
RECENT_LINES = 5


def is_full(data: Path) -> bool:
    """Free space doesn't show a quota or a want of inodes, and a disk with none has no room for a log: ask both."""
    with suppress(OSError):
        if shutil.disk_usage(data).free < ROOM_BYTES:
            return True
        with open(data / "postgres.log", "rb") as log:
            found = os.fstat(log.fileno())
            if time.time() - found.st_mtime < RECENT_SECONDS:
                log.seek(max(found.st_size - 2048, 0))
                return any(map(NO_ROOM.search, log.read().splitlines()[-RECENT_LINES:]))
    return False
