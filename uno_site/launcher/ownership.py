"""Root may run any command on a site that another user runs, and must leave every file to that user."""

import os
import pwd
import shlex
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from uno_site.launcher import LaunchError


def hand_over(path: Path) -> None:
    """Gives a file of root's to the owner of its folder."""
    if os.geteuid() != 0:
        return
    with suppress(OSError):  # Some file systems have no owners, or are read-only.
        folder = path.parent.stat()
        if folder.st_uid != 0 and path.lstat().st_uid == 0:
            os.lchown(path, folder.st_uid, folder.st_gid)


def make_folders(path: Path) -> None:
    if not path.is_dir():
        make_folders(path.parent)
        path.mkdir(exist_ok=True)
        hand_over(path)


def open_for_appending(path: Path) -> IO[Any]:
    """A lock or a log, which only its folder's owner can read."""
    try:
        file = open(path, "a+", opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
    except PermissionError:
        raise not_ours(path.parent, path) from None
    hand_over(path)
    return file


def not_ours(folder: Path, path: Path) -> LaunchError:
    """What to do about a path, inside the data folder, that this user may not open."""
    me = os.geteuid()
    try:
        folders_owner = folder.stat().st_uid
    except OSError:
        return LaunchError(f"{_name(me)} may not use {folder}. Set UNO_DATA_DIR to a folder of yours.")
    chown = f"sudo chown -R {_name(me)} {shlex.quote(str(folder))}"
    if folders_owner != me:
        return LaunchError(f"{folder} belongs to {_name(folders_owner)}. Run this as that user, or take it: {chown}")
    for part in (path, *path.parents):
        if part.is_relative_to(folder) and os.path.lexists(part) and (owner := part.lstat().st_uid) != me:
            return LaunchError(f"{part} belongs to {_name(owner)}, not to {_name(me)}. Put that right: {chown}")
    return LaunchError(f"{path} is closed to its owner. Put that right: chmod -R u+rwX {shlex.quote(str(folder))}")


def _name(uid: int) -> str:
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return str(uid)
