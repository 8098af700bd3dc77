"""Empties the outbox. One worker at a time does, with a thread for each address, so a dead one holds up no other."""

import logging
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from traceback import format_tb

from django.db import InterfaceError, OperationalError

from matches.jobs.services.running import lock
from matches.notifications.channels import Problem, Undelivered
from matches.notifications.services import letters
from matches.notifications.services.letters import Address, Gathered
from matches.outbox.models import Channel

logger = logging.getLogger(__name__)

# Each channel has its own, so a push service that can't be reached delays no chat and no mail.
THREADS: dict[str, int] = {Channel.CHAT: 32, Channel.PUSH: 32, Channel.MAIL: 4}
LOOK_SECONDS = 0.5


def send_due() -> None:
    """A message is finished only once it has gone, so a crash may repeat a letter, but loses none."""
    with lock("outbox") as is_ours, ExitStack() as stack:
        pools = {channel: stack.enter_context(ThreadPoolExecutor(size)) for channel, size in THREADS.items()}
        under_way: dict[Future[None], tuple[Address, list[int]]] = {}
        while is_ours:
            for to, letter in _gather_all(busy={to for to, _ in under_way.values()}):
                under_way[pools[to.channel].submit(letter.send)] = (to, letter.ids)
            if not under_way:
                return
            for done in wait(under_way, LOOK_SECONDS, FIRST_COMPLETED).done:
                _record(*under_way.pop(done), done.exception())


def _gather_all(busy: set[Address]) -> Iterator[tuple[Address, Gathered]]:
    for to in sorted(set(map(Address._make, letters.due().values_list("channel", "address"))) - busy):
        try:
            if letter := letters.gather(to):
                yield to, letter
        except (OperationalError, InterfaceError):
            raise
        except Exception as error:
            _record(to, list((to.messages() & letters.due()).values_list("pk", flat=True)), error)


def _record(to: Address, ids: list[int], error: BaseException | None) -> None:
    if error is None:
        return letters.record_sent(ids)
    problem = error.problem if isinstance(error, Undelivered) else Problem.FAULT
    # Only the error's name and place, as its text might quote the address.
    where = "".join(format_tb(error.__traceback__)) if problem == Problem.FAULT else ""
    cause = f"{type(error).__name__}\n{where}" if where else problem.value
    logger.warning("A message to %s %s was not delivered: %s", to.channel, to.address, cause)
    return letters.record_failure(to, ids, problem)
