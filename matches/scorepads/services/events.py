"""Sheets that are kept for an event, such as a tournament's table. The caller checks who may ask for each of these.

The event's module, named in the setting `UNO_SCOREPAD_EVENTS`, has `role_of(user, pad)`, which gives a seat's number,
"organiser", "watcher" or None. It may have `title_of(pad)`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from engine import Rules
from matches.scorepads.models import Scorepad
from matches.scorepads.services import agreeing, log, opening, telling
from matches.scorepads.sheet import Sheet

ACTOR = "event"


def open_for(
    event: str,
    players: Sequence[opening.Player],
    rules: Rules,
    *,
    title: str = "",
    home_url: str = "",
    carried: Sequence[int] | None = None,
    one_round: bool = False,
    rated: bool = False,
) -> Scorepad:
    pad = Scorepad(event=event, title=title, home_url=home_url, rated=rated)
    return opening.create(pad, ACTOR, players, rules, carried, 1 if one_round else None)


@contextmanager
def _changing(pad: Scorepad) -> Iterator[Sheet]:
    with log.locked(pad) as sheet:
        yield sheet
        telling.update_calls(pad, sheet, ACTOR)


def call_time(pad: Scorepad) -> None:
    """The round in play is the last."""
    with _changing(pad) as sheet:
        if sheet.status == "running" and sheet.last_round is None:
            log.append(pad, sheet, ACTOR, "last_round", round=len(sheet.rounds) + 1)


def end(pad: Scorepad) -> None:
    """On its totals. With no round entered, it is abandoned."""
    with _changing(pad) as sheet:
        if sheet.status == "running" and sheet.rounds:
            log.append(pad, sheet, ACTOR, "last_round", round=len(sheet.rounds))
        elif sheet.status == "running":
            log.append(pad, sheet, ACTOR, "abandon")


def close(pad: Scorepad, *, overruled: bool = False) -> None:
    """Nobody can change it any more, and the event vouches for its result unless that is `overruled`."""
    with _changing(pad) as sheet:
        if overruled and not sheet.voided_at:
            agreeing.void(pad, sheet, ACTOR)
        if not sheet.closed:
            log.append(pad, sheet, ACTOR, "close")


def reopen(pad: Scorepad) -> None:
    with _changing(pad) as sheet:
        if sheet.closed and not sheet.voided_at:
            log.append(pad, sheet, ACTOR, "reopen")
