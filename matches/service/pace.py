"""When the server next has something to do for a match, bots' thinking time included."""

from collections.abc import Mapping

from django.conf import settings
from django.db import connection

from engine import State, legal
from engine.bots import BOTS

# A bot on a short clock still moves this long before its deadline, which the sweep may reach a little late.
BOT_MARGIN_MS = 600
# The least and the most time that bots have to answer before they are asked again.
ASK_AGAIN_MS = (250, 2000)
# How many of the bots' usual pauses people get, past the grace, to catch a bot that forgot its call.
PAUSES_TO_CATCH = 3
_SET_TIMER = """
UPDATE matches_match SET due_at = %s
WHERE id = (SELECT id FROM matches_match WHERE id = %s AND head = %s FOR NO KEY UPDATE SKIP LOCKED)
"""


def is_deserted(state: State) -> bool:
    """Whether the match had people, and all of them have left. One who is eliminated stays to watch."""
    if not state.left:
        return False
    people = [seat for seat in range(len(state.hands)) if seat not in state.bots]
    return bool(people) and all(seat in state.left for seat in people)


def bots_wake_at(state: State) -> int | None:
    """Rests on public facts alone, so that a bot's speed says nothing of its hand."""
    if not state.bots or state.status != "running" or state.phase == "round_over" or is_deserted(state):
        return None
    pace: int = settings.UNO_BOT_PACE_MS
    wake = state.now + (pace * 5 // 4 if state.rules.jump_in else pace)
    for seat in legal.catchable(state):
        if len(state.hands[seat]) == 1 and seat not in state.bots:
            wake = max(wake, may_catch_at(legal.grace_ends(state, seat)))
    return min(wake, state.deadline - BOT_MARGIN_MS)


def may_catch_at(grace_ends: int) -> int:
    """Bots leave people time to call, and to catch each other first."""
    return grace_ends + int(settings.UNO_BOT_PACE_MS)


def time_to_catch_ends(state: State, levels: Mapping[str, str]) -> int:
    """Until then all bots wait, so that a person can catch one that forgot. `levels` has the bots' names by seat."""
    wait = PAUSES_TO_CATCH * int(settings.UNO_BOT_PACE_MS)
    ends = [
        legal.grace_ends(state, seat) + wait
        for seat in legal.catchable(state)
        if state.humans and seat in state.bots and len(state.hands[seat]) == 1
        if not BOTS[levels[str(seat)]].always_calls
    ]
    return min(max(ends, default=0), state.deadline - BOT_MARGIN_MS)


def due_at(state: State) -> int | None:
    if is_deserted(state) and state.phase != "match_over":
        return state.now  # Written with the leaver's row, so the sweep ends the match whatever crashes.
    wake = bots_wake_at(state)
    return state.due if wake is None else wake


def ask_bots_again_at(state: State, asked_at: int) -> int:
    """In case the message is lost, or its worker dies. On a short clock that is before the deadline."""
    least, most = ASK_AGAIN_MS
    return min(asked_at + min(max((state.deadline - asked_at) // 2, least), most), state.deadline)


def wait_until(match_id: str, head: int, due_at: int | None) -> bool:
    """Sets the match's timer, unless a later row has set it. A match that is locked stays due."""
    with connection.cursor() as cursor:
        cursor.execute(_SET_TIMER, [due_at, match_id, head])
        return bool(cursor.rowcount)
