"""The built-in bots' moves. A bot gets its seat's view and redacted events, and nothing else."""

import random
from collections.abc import Iterator
from typing import Any

from engine import Command, State, read_command, redact, view
from engine.bots import make_bot
from matches.common import server_time
from matches.common.errors import Refused
from matches.service import expert_share, pace, play
from matches.service.faults import set_aside
from matches.store import cache, loading
from matches.store.blocking import run
from matches.store.statements import Found


def hand_over(match_id: str, state: State, at: int) -> bool:
    """Whether to ask the bots to think at that time. If so, the match's timer is set to ask again."""
    if not any(_choices(state, at)):
        pace.wait_until(match_id, state.seq, state.due)
        return False
    return pace.wait_until(match_id, state.seq, pace.ask_bots_again_at(state, at))


def move(match_id: str) -> State | None:
    """Let the bots think and submit, but only if it is their time. Gives the state after their move."""
    try:
        return _move(match_id)
    except Exception as error:
        set_aside(match_id, error)
        return None


def _move(match_id: str) -> State | None:
    table, found = run(loading.latest(match_id))
    now = server_time.now()
    if table is None or found.fault or (wake := pace.bots_wake_at(table.state)) is None or wake > now:
        return None
    seen = table.state.seq
    if (held_until := pace.time_to_catch_ends(table.state, found.bots)) > now:
        pace.wait_until(match_id, seen, held_until)
        return None
    command = next_move(table.state, found, now)
    if command is None:
        pace.wait_until(match_id, seen, table.state.due)
        return None
    cache.remember(match_id, *table)
    try:
        # The id makes a second answer to the same position count as the first.
        play.submit_blocking(match_id, command, f"bot-{seen}")
    except Refused as refusal:
        if play.state_of(match_id).seq == seen and refusal.rule != "set_aside":
            raise RuntimeError(f"a bot's {command.type} was refused: {refusal.rule}") from None
        return None  # Somebody was quicker, and their row has set the timer.
    after = cache.get(match_id)
    return after and after.state


def next_move(state: State, found: Found, now: int) -> Command | None:
    """`found` holds this round's rows."""
    for seat, seen in _choices(state, now):
        with expert_share.level_to_play(found.bots[str(seat)]) as level:
            bot = make_bot(level, state.rules, seat, random.Random())
            bot.may_wait = False
            bot.observe([redact(event, seat) for _, _, events in found.rows for event in events])
            option = bot.choose(seen)
        if option:
            return read_command({**option, "seen": state.seq}, seat)
    return None


def _choices(state: State, now: int) -> Iterator[tuple[int, Any]]:
    """Each bot that may act, with its view. Those that aren't on turn go first, as they would lose their chance."""
    for seat in sorted(state.bots, key=lambda seat: (seat == state.turn, random.random())):
        seen = view(state, seat)
        seen["options"] = [
            option
            for option in seen["options"]
            if option["type"] not in ("resign", "ready") and pace.may_catch_at(option.get("not_before", 0)) <= now
        ]
        if seen["options"]:
            yield seat, seen
