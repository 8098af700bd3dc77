"""Judging a row's command again, under the rules and the revision that its match began with."""

from itertools import zip_longest
from typing import Any

from engine.commands import read_command
from engine.decide import decide
from engine.decide.opening import Opening, start
from engine.events import Event
from engine.export import BadLog, canonical
from engine.log import Row
from engine.refusals import Refusal
from engine.rules import Rules
from engine.shuffle import Shuffler
from engine.state import State


def judge_row(before: State, row: Row, secret: str, shuffler: Shuffler) -> None:
    command = read_command(row.command, int(row.actor) if row.actor.isdigit() else None)
    if command.actor != row.actor or (command.type == "start") != (row.seq == 1):
        raise BadLog("refused", row.seq, f"{command.type}, {row.actor}")
    if row.seq == 1:
        events = _start_again(row, secret)
    else:
        outcome = decide(before, command, row.at, shuffler)
        if isinstance(outcome, Refusal):
            raise BadLog("refused", row.seq, f"{command.type}: {outcome.code}")
        events = outcome.events
    if events != row.events:
        raise BadLog("events", row.seq, _difference(row.events, events))


def _start_again(row: Row, secret: str) -> list[Event]:
    """Row 1 holds its own inputs: what it began from is taken on trust, and what followed is not."""
    started: Any = row.events[0]
    first: Any = row.events[1]
    opening: Opening = {"bell": row.events[-1]["type"] == "bell_rung"}
    if first["type"] == "position_set":
        opening["position"] = first["position"]
    else:
        opening["totals"] = first["totals"]
    if started["branch"]:
        opening["branch"] = started["branch"]
    given = {name: started[name] for name in ("entropy", "bots", "ladder", "revision")}
    _, events = start(Rules(**started["rules"]), started["seats"], row.at, secret, opening=opening, **given)
    # `match_started` is all input, and today's would also list the options that have been added since.
    return [started, *events[1:]]


def _difference(logged: list[Any], judged: list[Any]) -> str:
    ours, theirs = next(pair for pair in zip_longest(logged, judged, fillvalue={"type": None}) if pair[0] != pair[1])
    name = next(name for name in ("type", *theirs, *ours) if ours.get(name) != theirs.get(name))
    return f"{name}: {canonical(ours.get(name))} != {canonical(theirs.get(name))}"
