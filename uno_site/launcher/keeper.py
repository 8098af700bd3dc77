"""Keeps the embedded PostgreSQL running under `up`, and says why when it can't."""

import logging
import time

from matches.common import disk
from uno_site.launcher import LaunchError
from uno_site.launcher.postgres import Cluster

logger = logging.getLogger(__name__)

STEADY_SECONDS = 10
LONGEST_PAUSE_SECONDS = 3
REPEAT_SECONDS = 60
SERVICE = {"service": "postgres"}


class Keeper:
    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster
        self._tries = 0
        self._tried_at = 0.0
        self._complaint = ""
        self._complained_at = 0.0

    def start(self) -> None:
        """Waits for room on a full disk. Any other failure to start is the host's to mend."""
        while True:
            try:
                self.cluster.start(tied=True)
                return
            except (LaunchError, OSError):
                if not disk.is_full(self.cluster.data):
                    raise
            self._complain_of_the_disk()
            time.sleep(LONGEST_PAUSE_SECONDS)

    def keep_running(self) -> None:
        """Never waits and never gives up, so that pages go on saying what is wrong."""
        since = time.monotonic() - self._tried_at
        if self.cluster.is_alive():
            if self._tries and since > STEADY_SECONDS:
                self._tries, self._complaint = 0, ""
                logger.info("PostgreSQL is running again", extra=SERVICE)
            return
        if since < min(self._tries * 0.25, LONGEST_PAUSE_SECONDS):
            return
        if disk.is_full(self.cluster.data):
            self._complain_of_the_disk()
        elif not self._tries:
            logger.warning("PostgreSQL stopped: restarting it", extra=SERVICE)
        elif self._tries > 5:  # A killed server's helpers hold its shared memory for a moment.
            self._complain(f"PostgreSQL doesn't start: see {self.cluster.log}. Still trying.")
        self._tries += 1
        self._tried_at = time.monotonic()
        try:
            self.cluster.restart()
        except (LaunchError, OSError) as error:
            logger.error("Can't start PostgreSQL: %s", error, extra=SERVICE)

    def _complain_of_the_disk(self) -> None:
        self._complain(
            f"The disk is full, so PostgreSQL can't run. Free some space for {self.cluster.data}, but delete nothing "
            "in its postgres folder. The site will then come back by itself."
        )

    def _complain(self, complaint: str) -> None:
        now = time.monotonic()
        if complaint != self._complaint or now - self._complained_at > REPEAT_SECONDS:
            self._complaint, self._complained_at = complaint, now
            logger.error(complaint, extra=SERVICE)
