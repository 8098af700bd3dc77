"""Finds PostgreSQL's programs, or fetches them from conda-forge."""

import asyncio
import fcntl
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from uno_site.launcher import LaunchError, ownership, places

OLDEST_MAJOR = 14
FETCHED_MAJOR = 18
# Debian, Red Hat and Homebrew keep the server off the PATH.
USUAL_PLACES = [
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
]


def find(program: str, major: int | None, run_as: dict[str, Any]) -> Path:
    """The folder with that program, of that major version or of any that will do, and which `run_as` can run."""
    for folder in _candidates(program):
        found = major_of(folder / program, run_as)
        if found and (found == major if major else found >= OLDEST_MAJOR):
            return folder
    folder = fetch(major or FETCHED_MAJOR)
    if not major_of(folder / program, run_as):
        raise LaunchError(f"Can't run the PostgreSQL in {folder}. Set UNO_CACHE_DIR to a folder that all can read.")
    return folder


def find_client(program: str, major: int) -> Path:
    """Like `find`, for a program that also serves older versions. The oldest that will do is the most compatible."""
    folders = [*_candidates(program), *(done.parent / "bin" for done in places.cache_dir().glob("*/.complete"))]
    found = [(major_of(folder / program, {}) or 0, folder) for folder in dict.fromkeys(folders)]
    new_enough = [each for each in found if each[0] >= major]
    return min(new_enough)[1] if new_enough else find(program, major, {})


def major_of(program: Path, run_as: dict[str, Any]) -> int | None:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, cwd="/", **run_as)
    except OSError:
        return None
    version = re.search(r"\(PostgreSQL\) (\d+)", said.stdout)
    return int(version[1]) if version else None


def _candidates(program: str) -> Iterator[Path]:
    if on_path := shutil.which(program):
        yield Path(on_path).resolve().parent
    if pg_config := shutil.which("pg_config"):
        yield Path(subprocess.run([pg_config, "--bindir"], capture_output=True, text=True).stdout.strip() or "/")
    for pattern in USUAL_PLACES:
        yield from sorted(Path("/").glob(pattern), reverse=True)


def fetch(major: int) -> Path:
    """Installs that major version in the cache folder, unless it is there already."""
    prefix = places.cache_dir() / f"postgresql-{major}"
    complete = prefix / ".complete"
    if complete.exists():
        return prefix / "bin"
    print(f"Fetching PostgreSQL {major} from conda-forge into {prefix} ...", file=sys.stderr, flush=True)
    mask = os.umask(0o022)
    try:
        prefix.mkdir(parents=True, exist_ok=True)
        ownership.hand_over(prefix)
        with ownership.open_for_appending(prefix.parent / "fetch.lock") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not complete.exists():
                asyncio.run(_install(major, prefix))
                complete.touch()
    except LaunchError:
        raise
    except Exception as error:  # rattler's errors share no base class.
        reason = " ".join(str(error).split())[:200]
        raise LaunchError(
            f"Couldn't fetch PostgreSQL {major} ({reason}). Install it with your package manager, or set DATABASE_URL."
        ) from None
    finally:
        os.umask(mask)
    return prefix / "bin"


async def _install(major: int, prefix: Path) -> None:
    import rattler

    downloads = prefix.parent / "downloads"
    try:
        records = await rattler.solve(
            ["conda-forge"],
            [f"postgresql {major}.*"],
            gateway=rattler.Gateway(cache_dir=downloads / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=sys.stderr.isatty())
    finally:  # What root left after a failure would be in the next user's way.
        shutil.rmtree(downloads, ignore_errors=True)
