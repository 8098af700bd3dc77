"""Fills an empty site with bot accounts, which really play a ladder's matches and a tournament."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from engine import PRESETS, Command, State, read_command, redact, view
from engine.bots import Bot, make_bot
from matches import store
from matches.accounts.models import User
from matches.common import server_time
from matches.common.errors import Refused
from matches.ladder.services import rating
from matches.models import Match, Origin
from matches.service import lobby, play, results
from matches.store import cache
from matches.tournaments.models import Tournament
from matches.tournaments.services import entries, planning, rounds

# A username's second word is the built-in bot that plays for it.
PLAYERS = [
    *("demo-strong-tiger", "demo-strong-crane", "demo-strong-otter"),
    *("demo-basic-panda", "demo-basic-heron", "demo-basic-gecko"),
    *("demo-random-koala", "demo-random-llama"),
]
RULES = PRESETS["party"]
SEATS = 4
AT_ONCE = 6


class BotTable:
    """Plays every seat of a match through the write path that people use."""

    def __init__(self, match: Match, random: Random) -> None:
        self.id, self.seen = match.pk, 0
        self.bots: list[Bot] = [
            make_bot(seat.name.split("-")[1], RULES, seat.number, random) for seat in match.seats.all()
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


def _play(matches: Sequence[Match], random: Random, played: Callable[[int], object]) -> None:
    tables = [BotTable(match, random) for match in matches]
    while tables:
        # A few at a time, so that there is one to play on while another waits out a last jump-in window.
        over = [table for table in tables[:AT_ONCE] if not table.play_on()]
        played(len(over))
        tables = [table for table in tables if table not in over]
        time.sleep(0.02)


def match_count(ladder_rounds: int, swiss_rounds: int) -> int:
    return (ladder_rounds + swiss_rounds) * len(PLAYERS) // SEATS + 1


def fill(ladder_rounds: int, swiss_rounds: int, played: Callable[[int], object]) -> Tournament:
    """`played` is told of matches as they end. The accounts have no password, so nobody can log in as one."""
    random = Random()
    players = [User.objects.create_user(username, is_bot=True) for username in PLAYERS]
    organiser = User.objects.create_user("demo-organiser", is_bot=True)

    friendly = []
    for _ in range(ladder_rounds):
        order = random.sample(players, len(players))
        for first in range(0, len(order), SEATS):
            friendly.append(lobby.seat_match(order[first : first + SEATS], RULES, origin=Origin.QUEUE, rated=True))
    _play(friendly, random, played)

    settings = {"name": "Demo cup (played by bots)", "rules": RULES.as_json(), "rated": True, "no_show_seconds": 86_400}
    tournament = planning.create(organiser, {**settings, "rounds": swiss_rounds, "final_size": SEATS})
    for player in players:
        entries.enter(tournament, organiser, player)
    for _ in range(swiss_rounds + 1):
        round = rounds.start(tournament, organiser, rounds.draft(tournament, organiser).number)
        _play([table.match for table in round.tables.all() if table.match], random, played)
    rounds.finish(tournament, organiser)
    rating.rate_waiting()
    return tournament
