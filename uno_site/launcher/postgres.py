"""The embedded PostgreSQL: one cluster in the data folder, reached through a private Unix socket."""

import ctypes
import fcntl
import os
import pwd
import shutil
import signal
import stat
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import psutil
import psycopg

from matches.common import disk
from uno_site.launcher import LaunchError, ownership, places, programs

SETTINGS = {
    "listen_addresses": "",
    "port": "5432",
    "max_connections": "200",
    "jit": "off",
    "log_checkpoints": "off",
    # A failed statement's text and details may hold cards or a match's secret.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    # The task queue and the matches' heads turn over many times a second.
    "autovacuum_naptime": "20s",
}
RECOVERY_SECONDS = 600
RETRY_SECONDS = 10
LOG_BYTES = 10_000_000


class Cluster:
    def __init__(self, data: Path, settings: Mapping[str, str] | None = None) -> None:
        self.data = data
        self.folder = data / "postgres"
        self.sockets = places.socket_dir(data)
        self.log = data / "postgres.log"
        self.settings = {**SETTINGS, **(settings or {})}
        self._child: subprocess.Popen[bytes] | None = None

    @cached_property
    def run_as(self) -> dict[str, Any]:
        """Popen's arguments for the user who runs the server, which refuses to run as root."""
        if os.geteuid() != 0:
            return {}
        if self.folder.exists() and (owner := self.folder.stat()).st_uid != 0:
            return {"user": owner.st_uid, "group": owner.st_gid, "extra_groups": []}
        account = self._account()
        return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}

    def _account(self) -> pwd.struct_passwd:
        """The data folder's owner, who must be able to run the site afterwards. `initdb` needs a user with a name."""
        with suppress(FileNotFoundError, KeyError):
            if owner := self.data.stat().st_uid:
                return pwd.getpwuid(owner)
        try:
            return pwd.getpwnam("postgres")
        except KeyError:
            return pwd.getpwnam("nobody")

    @cached_property
    def programs(self) -> Path:
        """Data is only ever opened by the major version that wrote it."""
        recorded = self.folder / "PG_VERSION"
        major = recorded.read_text().strip() if recorded.exists() else os.environ.get("UNO_POSTGRES_VERSION", "")
        if major and not (major.isdecimal() and int(major) >= programs.OLDEST_MAJOR):
            raise LaunchError(f"PostgreSQL's version must be a whole number from {programs.OLDEST_MAJOR}, not {major}.")
        return programs.find("initdb", int(major) if major else None, self.run_as)

    def server(self) -> psutil.Process | None:
        """The live server of this cluster. After a crash, its pid file may name a zombie or a stranger."""
        if self._child:
            self._child.poll()
        with suppress(OSError, ValueError, psutil.Error):
            process = psutil.Process(int((self.folder / "postmaster.pid").read_text().partition("\n")[0]))
            if str(self.sockets) in process.cmdline():
                return process
        return None

    def is_alive(self) -> bool:
        """Running or starting."""
        return bool(self._child and self._child.poll() is None) or self.server() is not None

    def accepting(self) -> bool:
        return psycopg.pq.PGconn.ping(self._conninfo.encode()) == psycopg.pq.Ping.OK

    def start(self, *, tied: bool = False) -> None:
        """Returns once the server takes connections. On Linux, a `tied` one stops when this process dies."""
        places.make_data_dir(self.data)
        with self._one_at_a_time():
            if self.folder.exists() and not os.access(self.folder, os.R_OK | os.W_OK):
                raise ownership.not_ours(self.data, self.folder)
            if not (self.folder / "PG_VERSION").exists():
                self._initialise()
            began, tried = time.monotonic(), False
            while not (self.server() and self.accepting()):
                starting = self.is_alive()
                if tried and not starting and disk.is_full(self.data):
                    raise LaunchError(f"The disk is full, so PostgreSQL can't start. Free some space for {self.data}.")
                # A killed server's helpers hold its shared memory for a moment, so a first try may fail.
                if time.monotonic() - began > (RECOVERY_SECONDS if starting else RETRY_SECONDS):
                    raise LaunchError(f"PostgreSQL didn't start: {self._last_words()} (see {self.log})")
                if not starting:
                    self._spawn(tied)
                    tried = True
                time.sleep(0.05)

    def restart(self) -> None:
        """One try at starting a tied server, with no wait for it or for a command that is trying too."""
        with suppress(BlockingIOError), self._one_at_a_time(fcntl.LOCK_NB):
            if not self.is_alive():
                self._spawn(tied=True)

    def create_database(self) -> None:
        with self._one_at_a_time(), psycopg.connect(self._conninfo, autocommit=True) as connection:
            if not connection.execute("SELECT FROM pg_database WHERE datname = 'uno'").rowcount:
                connection.execute("CREATE DATABASE uno")

    def stop(self) -> None:
        with self._one_at_a_time():
            self._stop()

    @contextmanager
    def shared(self, start: Callable[[], None] | None = None) -> Iterator[None]:
        """Has the server running meanwhile. Of several commands that share it, the last to leave stops it."""
        places.make_data_dir(self.data)
        with ownership.open_for_appending(self.data / "users.lock") as users:
            fcntl.flock(users, fcntl.LOCK_SH)
            try:
                (start or self.start)()
                self.create_database()
                yield
            finally:
                with self._one_at_a_time(), suppress(BlockingIOError):
                    fcntl.flock(users, fcntl.LOCK_UN)
                    fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    self._stop()

    @property
    def _conninfo(self) -> str:
        return places.embedded_conninfo(self.data, "postgres", self.settings["port"])

    @contextmanager
    def _one_at_a_time(self, flags: int = 0) -> Iterator[None]:
        with ownership.open_for_appending(self.data / "postgres.lock") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | flags)
            yield

    def _stop(self) -> None:
        if server := self.server():
            with suppress(psutil.NoSuchProcess):
                server.send_signal(signal.SIGINT)
                while server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
                    time.sleep(0.02)
        if self._child:
            self._child.send_signal(signal.SIGINT)
            self._child.wait()
        shutil.rmtree(self.sockets, ignore_errors=True)

    def _initialise(self) -> None:
        # The cluster appears whole or not at all, wherever a first run is cut short.
        initdb = self.programs / "initdb"
        draft = self.data / "postgres.new"
        shutil.rmtree(draft, ignore_errors=True)
        self._make_private(draft)
        locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
        options = ["--username=uno", "--auth=trust", "--encoding=UTF8", f"--locale={locale}", "--data-checksums"]
        if self.settings.get("fsync") == "off":
            options.append("--no-sync")
        with self._reach(draft) as (path, how):
            done = subprocess.run([initdb, "-D", path, *options], capture_output=True, text=True, **how)
        if done.returncode:
            raise LaunchError(f"Couldn't create the database in {self.data}: {' '.join(done.stderr.split())}")
        draft.rename(self.folder)

    def _spawn(self, tied: bool) -> None:
        self._make_private(self.sockets)
        if self.run_as and self.folder.stat().st_uid == 0:  # As it is once root has copied it.
            for entry in [self.folder, *self.folder.rglob("*")]:
                os.lchown(entry, self.run_as["user"], self.run_as["group"])
        for stale in (self.folder / "postmaster.pid", *self.sockets.glob("*.lock")):
            stale.unlink(missing_ok=True)
        if self.log.exists() and self.log.stat().st_size > LOG_BYTES:
            self.log.replace(self.log.with_suffix(".log.old"))
        options = [f"--{name}={value}" for name, value in self.settings.items()]
        with self._reach(self.folder) as (path, how), ownership.open_for_appending(self.log) as log:
            self._child = subprocess.Popen(
                [self.programs / "postgres", "-D", path, "-k", self.sockets, *options],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=_stop_with_parent if tied and sys.platform == "linux" else None,
                **how,
            )

    def _make_private(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
        if not stat.S_ISDIR(found.st_mode) or found.st_uid not in (os.geteuid(), self.run_as.get("user")):
            raise LaunchError(f"{folder} was left by another user, and holds no data. Remove it as root.")
        folder.chmod(0o700)
        if self.run_as:
            os.chown(folder, self.run_as["user"], self.run_as["group"])

    @contextmanager
    def _reach(self, folder: Path) -> Iterator[tuple[str, dict[str, Any]]]:
        """A path by which the server's user can reach its folder, and Popen's arguments to go with it."""
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("PG", "LC_", "LANG"))}
        how = {**self.run_as, "cwd": "/", "env": {**environment, "LC_ALL": "C"}}
        if not self.run_as or subprocess.run(["test", "-x", folder], **how).returncode == 0:
            yield str(folder), how
            return
        if not os.path.isdir("/proc/self/fd"):
            raise LaunchError(f"PostgreSQL doesn't run as root, and no other user can reach {folder}.")
        # Root chose a place inside a private folder. The server gets its own folder already open, and no more.
        opened = os.open(folder, os.O_RDONLY)
        try:
            yield f"/proc/self/fd/{opened}/.", {**how, "pass_fds": [opened]}
        finally:
            os.close(opened)

    def _last_words(self) -> str:
        lines = self.log.read_text(errors="replace").splitlines() if self.log.exists() else []
        return next((line for line in reversed(lines) if "FATAL" in line or "PANIC" in line), "".join(lines[-1:]))


def _stop_with_parent() -> None:
    pr_set_pdeathsig = 1
    ctypes.CDLL(None).prctl(pr_set_pdeathsig, signal.SIGINT)
