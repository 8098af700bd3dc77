"""Bot accounts play their matches to the end. A username's second word is the built-in bot that plays for it."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from django.utils import timezone

from engine import Command, State, read_command, read_rules, redact, view
from engine.bots import Bot, make_bot
from matches import store
from matches.common import server_time
from matches.common.errors import Refused
from matches.models import Match
from matches.service import play, results
from matches.store import cache

AT_ONCE = 6


class BotTable:
    """Plays every seat of a match through the write path that people use."""

    def __init__(self, match: Match, random: Random) -> None:
        self.id, self.seen = match.pk, 0
        match.seats.update(arrived_at=timezone.now())
        rules = read_rules(match.rules)
        self.bots: list[Bot] = [
            make_bot(seat.name.split("-")[1], rules, seat.number, random) for seat in match.seats.all()
        ]

    def play_on(self) -> bool:
        """Make moves until the table has to wait for its clock. False once the match is over."""
        moved = False
        while True:
            known = cache.get(self.id) if moved else None
            state = known.state if known else play.state_of(self.id)
            if state.phase == "match_over":
                results.record(self.id)
                return False
            for row in store.rows(self.id, after=self.seen, until=state.seq):
                for seat, bot in enumerate(self.bots):
                    bot.observe([redact(event, seat) for event in row.events])
            self.seen = state.seq
            command = self._choose(state)
            if command is None and not play.is_due(state, server_time.now()):
                return True
            moved = False
            with suppress(Refused):  # The clock, here or in a running site's sweep, may have moved first.
                play.submit_blocking(self.id, command or Command("timeout"))
                moved = True

    def _choose(self, state: State) -> Command | None:
        now = server_time.now()
        for seat in sorted(range(len(self.bots)), key=lambda seat: seat == state.turn):
            seen = view(state, seat)
            seen["options"] = [
                option
                for option in seen["options"]
                if option["type"] != "resign" and option.get("not_before", 0) <= now
            ]
            if any(option["type"] == "ready" for option in seen["options"]):
                return Command("ready", seat)
            if seen["options"] and (option := self.bots[seat].choose(seen)):
                return read_command({**option, "seen": state.seq}, seat)
        return None


def play_out(matches: Sequence[Match], random: Random, played: Callable[[int], object]) -> None:
    tables = [BotTable(match, random) for match in matches]
    while tables:
        # A few at a time, so that there is one to play on while another waits out a last jump-in window.
        over = [table for table in tables[:AT_ONCE] if not table.play_on()]
        played(len(over))
        tables = [table for table in tables if table not in over]
        time.sleep(0.02)
