"""Checking a log from nothing but its rows and its secret."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine import export
from engine.events import MatchStarted
from engine.export import BadLog, Header
from engine.log import Row
from engine.refusals import Malformed
from engine.shuffle import Shuffler
from engine.state import State
from engine.verify import audit, judge, well_formed


class Verdict(NamedTuple):
    """A log that passed. `judged` says that its commands were judged again, as those of every revision are."""

    started: MatchStarted
    state: State
    judged: bool = True


class Verified(NamedTuple):
    header: Header
    rows: list[Row]
    verdict: Verdict


def verify(rows: Iterable[Row], secret: str) -> Verdict:
    """Check a log from row 1 to wherever it stops. Raises `BadLog` at the first row that is wrong."""
    state, started, shuffler = State(), None, None
    for seq, row in enumerate(rows, 1):
        if row.seq != seq:
            raise BadLog("out_of_order", seq)
        if state.phase == "match_over":
            raise BadLog("after_the_end", seq)
        try:
            if started is None or shuffler is None:
                started = well_formed.first_row(row, secret)
                shuffler = Shuffler(secret, started["entropy"])
            well_formed.check_row(row, started["seats"])
            before, state = state, audit.audit_row(state, row, shuffler)
            judge.judge_row(before, row, secret, shuffler)
        except Malformed as error:
            raise BadLog("unreadable", seq, str(error)) from None
    if started is None:
        raise BadLog("cut_off", 1)
    return Verdict(started, state)


def verify_export(data: bytes, *, progress: Callable[[int, int], object] | None = None) -> Verified:
    """Check an exported file, which must hold a whole match. Raises `BadLog`.

    `progress` is told how many rows have been read, and of how many.
    """
    header, lines = export.read(data)
    rows: list[Row] = []

    def keep(row: Row) -> Row:
        rows.append(row)
        if progress:
            progress(len(rows), header["last_seq"])
        return row

    verdict = verify(map(keep, lines), header["secret"])
    if verdict.state.phase != "match_over":
        raise BadLog("cut_off", len(rows) + 1)
    if len(header["players"]) != verdict.started["seats"]:
        raise BadLog("unreadable", None, "the header must name one player for each seat")
    return Verified(header, rows, verdict)
