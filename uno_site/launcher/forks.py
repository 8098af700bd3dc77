"""Runs functions in forks of this process, which share its memory, and forks again for any that dies."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from uno_site.launcher import supervisor

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 1


def keep_running(parts: Mapping[str, Callable[[], None]]) -> None:
    """Until told to stop. Call it with no database connection open."""
    supervisor.interrupt_once()
    running: dict[str, BaseProcess] = {}
    with suppress(KeyboardInterrupt):
        while True:
            for name in parts.keys() - running.keys():
                running[name] = multiprocessing.get_context("fork").Process(target=_run, args=[parts[name]])
                running[name].start()
            ended = wait([process.sentinel for process in running.values()])
            for name in [name for name, process in running.items() if process.sentinel in ended]:
                process = running.pop(name)
                process.join()
                logger.warning("%s stopped with status %s: restarting it", name, process.exitcode)
            time.sleep(PAUSE_SECONDS)
    for process in running.values():
        process.terminate()
    for process in running.values():
        process.join()


def _run(part: Callable[[], None]) -> None:
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.SIG_DFL)
    threading.Thread(target=_follow_parent, daemon=True).start()
    part()


def _follow_parent() -> None:
    """However the parent dies, no fork outlives it."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
