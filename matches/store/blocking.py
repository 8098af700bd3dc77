"""Runs work on Django's connection, inside the caller's transaction if there is one."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from django.db import connection, transaction

from matches.common import doorbell
from matches.store import cache, statements
from matches.store.statements import Append, Read, Work

T = TypeVar("T")


def run(work: Work[T]) -> T:
    answer = None
    while True:
        try:
            request = work.send(answer)
        except StopIteration as done:
            result: T = done.value
            return result
        (answer,) = _read([request]) if isinstance(request, Read) else _append([request], statements.APPEND_ALONE)


def run_together(works: Mapping[str, Work[None]], failed: Callable[[str, Exception], None]) -> None:
    """Run many matches' work in step, sharing statements.

    One that throws is reported, and the rest go on. One whose match is locked is dropped: it stays due.
    """
    answers: dict[str, Any] = dict.fromkeys(works)
    while answers:
        reads: dict[str, Read] = {}
        appends: dict[str, Append] = {}
        for key, answer in answers.items():
            try:
                request = works[key].send(answer)
            except StopIteration:
                continue
            except Exception as error:
                failed(key, error)
                continue
            if isinstance(request, Read):
                reads[key] = request
            else:
                appends[key] = request
        appended = zip(appends, _append(list(appends.values()), statements.APPEND), strict=True)
        answers = {key: added for key, added in appended if added is not None}
        answers |= zip(reads, _read(list(reads.values())), strict=True)


def _execute(sql: str, argument: str) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, [argument])
        return list(cursor.fetchall())


def _read(reads: Sequence[Read]) -> Sequence[Any]:
    return reads and statements.read_answers(reads, _execute(statements.READ, statements.read_argument(reads)))


def _append(appends: Sequence[Append], sql: str) -> Sequence[bool | None]:
    if not appends:
        return []
    answers = statements.append_answers(appends, _execute(sql, statements.append_argument(appends)))
    transaction.on_commit(partial(_tell, [append for append, added in zip(appends, answers, strict=True) if added]))
    return answers


def _tell(committed: list[Append]) -> None:
    for append in committed:
        cache.remember(append.match_id, append.state)
    doorbell.moved({append.match_id: append.state.seq for append in committed})
