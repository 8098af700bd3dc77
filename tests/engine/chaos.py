"""Seeded matches in which anything may happen: any rules, mistakes, races, timeouts, leavers and organisers."""

from functools import cache
from random import Random
from typing import NamedTuple

from engine import Command, Refusal, Row, Shuffler, State, decide, read_command, read_rules, start, view
from engine.cards import COLOURS, DECK
from engine.commands import SEAT_COMMANDS
from engine.rules import CHOICES, FLAGS

SERVER_COMMANDS = ["pause", "add_time", "fresh_clock"] * 5 + ["disqualify", "no_show", "bell", "end"]


class Match(NamedTuple):
    secret: str
    rows: list[Row]
    states: list[State]

    @property
    def shuffler(self):
        return Shuffler(self.secret)


def random_rules(rng, seats):
    return read_rules(
        {
            **{name: rng.choice(values) for name, values in CHOICES.items()},
            **{name: rng.random() < 0.5 for name in FLAGS},
            "hand_size": rng.choice([3, 3, 5, 7, min(15, 100 // seats)]),
            "target": rng.choice([1, 60, 500]),
            "uno_penalty": rng.choice([0, 2, 10]),
            "mistake_penalty": rng.choice([0, 2, 10]),
            "catch_grace_ms": rng.choice([0, 1000, 5000]),
            "closing_ms": rng.choice([0, 2000]),
            "turn_seconds": rng.choice([1, 30, 604_800]),
            "team_size": rng.choice([size for size in range(1, 6) if seats % size == 0 and seats > size]),
            "rounds": rng.choice([0, 0, 1, 3]),
        },
        seats,
    )


def wild_guess(state, seat, rng):
    """A well-formed command that is probably against the rules."""
    return Command(
        rng.choice([kind for kind in SEAT_COMMANDS if kind != "resign"] + ["play", "jump_in"] * 2),
        seat,
        card=rng.choice(state.hands[seat] if state.hands[seat] and rng.random() < 0.9 else DECK),
        count=rng.choice([1, 1, 1, 2]),
        colour=rng.choice(COLOURS),
        target=rng.randrange(len(state.hands)),
        uno=rng.random() < 0.5,
        seen=max(0, state.seq - rng.choice([0, 0, 0, 1, 3])),
    )


def _next_command(state, rng, sleepiness):
    seat, luck = rng.choice(state.staying), rng.random()
    if state.paused == "organiser" and luck < 0.5:
        return Command("resume")
    if luck < 0.015:
        kind = rng.choice(SERVER_COMMANDS)
        target = seat if kind in ("disqualify", "no_show") else None
        return Command(kind, target=target, ms=5000 if kind == "add_time" else None)
    if luck < 0.018:
        return Command("resign", seat)
    if luck < 0.15:
        return wild_guess(state, seat, rng)
    if state.due is not None and rng.random() < (0.03 if state.paused else sleepiness):
        return Command("timeout")
    if state.turn is not None and rng.random() < 0.75:
        seat = state.turn
    options = view(state, seat)["options"][:-1]
    return options and read_command({**rng.choice(options), "uno": rng.random() < 0.5, "seen": state.seq}, seat)


@cache
def chaotic_match(seed, most_rows=250):
    rng = Random(seed)
    seats, secret, sleepiness = rng.choice([2, 2, 3, 4, 6, 10]), rng.randbytes(32).hex(), rng.choice([0.02, 0.1, 0.7])
    bots = [seat for seat in range(seats) if rng.random() < 0.3]
    state, events = start(random_rules(rng, seats), seats, 0, secret, bots=bots)
    match = Match(secret, [Row(1, 0, "clock", {"type": "start"}, events)], [state])
    shuffler = match.shuffler
    while state.phase != "match_over" and state.seq < most_rows:
        if not (command := _next_command(state, rng, sleepiness)):
            continue
        now = state.now + rng.choice([0, 300, 1200])
        if state.due is not None and (command.type == "timeout" or now >= state.due):
            command, now = Command("timeout"), state.due
        outcome = decide(state, command, now, shuffler)
        if not isinstance(outcome, Refusal):
            state = outcome.state
            match.rows.append(Row(state.seq, state.now, command.actor, command.as_json(), outcome.events))
            match.states.append(state)
    return match
