"""The built-in bots' moves. A bot gets its seat's view and redacted events, and nothing else."""

import random

from engine import Command, State, read_command, redact, view
from engine.bots import make_bot
from matches.service import pace
from matches.store.statements import Found


def next_move(state: State, found: Found, now: int) -> Command | None:
    """`found` holds this round's rows. Bots that aren't on turn go first, as they would lose their chance."""
    rng = random.Random()
    for seat in sorted(state.bots, key=lambda seat: (seat == state.turn, rng.random())):
        seen = view(state, seat)
        seen["options"] = [
            option
            for option in seen["options"]
            if option["type"] not in ("resign", "ready") and pace.may_catch_at(option.get("not_before", 0)) <= now
        ]
        if not seen["options"]:
            continue
        bot = make_bot(found.bots[str(seat)], state.rules, seat, rng)
        bot.observe([redact(event, seat) for _, _, events in found.rows for event in events])
        if option := bot.choose(seen):
            return read_command(option, seat)
    return None
