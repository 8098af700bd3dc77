"""Where the compiled simulator is kept."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from engine.sim import FOLDER, digest

_COMPILED = ("codes", "compiling", "deals", "machine", "play", "policy", "shown", "table", "traits")


@cache
def cache_folder() -> Path:
    """Named for all of the source, because numba would miss a change in a module that a cached function calls."""
    name = f"sim-{digest(*(FOLDER / f'{module}.py' for module in _COMPILED))}"
    homes = [os.environ.get("NUMBA_CACHE_DIR"), os.environ.get("UNO_CACHE_DIR"), "~/.cache/uno-site"]
    # Each analysis is a new process, so with only a temporary folder a site would compile for every one.
    if (data := os.environ.get("UNO_DATA_DIR")) and os.access(data, os.W_OK):
        homes.append(f"{data}/cache")
    for home in filter(None, homes):
        with suppress(OSError, RuntimeError):
            folder = Path(home, name).expanduser().absolute()
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    folder = Path(tempfile.mkdtemp(prefix="uno-sim-"), name)
    atexit.register(shutil.rmtree, folder.parent, ignore_errors=True)
    folder.mkdir()
    return folder


@contextmanager
def alone() -> Iterator[None]:
    """While one process compiles, the others wait and then load what it made. Windows has no such lock."""
    with (cache_folder() / "lock").open("a") as lock:
        with suppress(ImportError, OSError):
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
