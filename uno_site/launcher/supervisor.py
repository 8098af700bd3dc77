"""Runs the site's processes, and starts again any that dies."""

import fcntl
import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from uno_site.launcher import LaunchError, ownership, places

logger = logging.getLogger(__name__)

STEADY_SECONDS = 10
LONGEST_PAUSE_SECONDS = 10


class Service:
    """A management command that is meant to run for ever."""

    def __init__(
        self,
        name: str,
        arguments: Sequence[str],
        pass_fds: Sequence[int] = (),
        grace: float = 1,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.name = name
        self.arguments = arguments
        self.pass_fds = pass_fds
        self.environment = environment or {}  # Defaults, which the host's own settings overrule.
        self.grace = grace  # Seconds in which to finish its work when told to stop.
        self.process: subprocess.Popen[bytes] | None = None
        self.quick_deaths = 0
        self._started = 0.0
        self._not_before = 0.0

    def keep_running(self) -> None:
        if self.process and self.process.poll() is not None:
            status = self.process.returncode
            self.kill()
            now = time.monotonic()
            self.quick_deaths = self.quick_deaths + 1 if now - self._started < STEADY_SECONDS else 0
            self._not_before = now + min(max(self.quick_deaths - 2, 0), LONGEST_PAUSE_SECONDS)
            logger.warning("%s stopped with status %s: restarting it", self.name, status, extra={"service": self.name})
        if not self.process and time.monotonic() >= self._not_before:
            self._started = time.monotonic()
            self.process = subprocess.Popen(
                [sys.executable, "-m", "uno_site", *self.arguments],
                cwd=Path(__file__).parents[2],
                env={**self.environment, **os.environ, "UNO_DATA_DIR": str(places.data_dir()), "UNO_SUPERVISED": "1"},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,  # Logs go to standard error; this is only Celery's chatter.
                pass_fds=self.pass_fds,
                start_new_session=True,  # Ctrl-C reaches only the supervisor, which stops the database last.
            )

    def kill(self) -> None:
        if process := self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.communicate()
            self.process = None


def stop(services: Sequence[Service]) -> None:
    running = [(service, service.process) for service in services if service.process]
    for _, process in running:
        process.terminate()
    told = time.monotonic()
    for service, process in running:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(told + service.grace - time.monotonic(), 0))
        service.kill()


def follow_supervisor() -> None:
    """Ends this process when its supervisor dies, however it dies: its end of our standard input then closes."""

    def watch() -> None:
        while os.read(0, 1024):
            pass
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()


def interrupt_once() -> None:
    """The first request to stop raises KeyboardInterrupt. Later ones can't cut the tidying short."""
    signals = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under nohup.
        signals.append(signal.SIGHUP)

    def interrupt(*_: object) -> None:
        for each in signals:
            signal.signal(each, signal.SIG_IGN)
        raise KeyboardInterrupt

    for each in signals:
        signal.signal(each, interrupt)


@contextmanager
def sole_use(data: Path, command: str) -> Iterator[None]:
    """Keeps `up` and `restore` to one at a time in a data folder. The lock goes with its process, even on `kill -9`."""
    places.make_data_dir(data)
    with ownership.open_for_appending(data / "up.lock") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            lock.seek(0)
            user = lock.read() or "another command"
            raise LaunchError(
                f"The data in {data} is already in use by {user}. Stop that, or set another UNO_DATA_DIR."
            ) from None
        with suppress(OSError):  # The lock holds even if the disk has no room for this.
            lock.truncate(0)
            os.write(lock.fileno(), f"`{command}` (process {os.getpid()})".encode())
        yield
