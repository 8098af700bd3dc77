"""Whole matches for tests, played at random through the engine alone."""

import hashlib
import random

from engine import Command, Refusal, Row, Shuffler, decide, export, read_command, read_rules, replay, start, view
from engine.decide import MAX_SEQ

START = 1_790_000_000_000
# Drawing and catching at every chance would keep a round from ever ending.
RARE = {"draw": 0.1, "pass": 0.1, "catch": 0.05}


def secret_of(seed):
    return hashlib.sha256(str(seed).encode()).hexdigest()


def play(seed=1, seats=3, rules=None, *, moves=None, end=True, secret=None, **given):
    """The rows of a match. It stops after `moves` rows, where an organiser ends it unless `end` is false."""
    chance, secret = random.Random(seed), secret or secret_of(seed)
    state, events = start(read_rules(rules or {"target": 100}, seats), seats, START, secret, **given)
    rows = [Row(1, START, "clock", {"type": "start"}, events)]
    shuffler = Shuffler(secret, given.get("entropy", ()))
    while state.phase != "match_over":
        if moves and len(rows) >= moves:
            if not end:
                break
            command, now = Command("end"), state.now
        else:
            command, now = _choose(state, chance)
        outcome = decide(state, command, now, shuffler)
        if not isinstance(outcome, Refusal):
            state = outcome.state
            rows.append(Row(state.seq, state.now, command.actor, command.as_json(), outcome.events))
    return rows


def _choose(state, chance):
    offers = [
        (seat, option)
        for seat in state.staying
        for option in view(state, seat)["options"]
        if option["type"] != "resign"
    ]
    now = state.now + chance.randrange(300, 1400)
    if not offers or now >= state.due or chance.random() < 0.02:
        return Command("timeout"), state.due
    if state.turn is not None and chance.random() < 0.02:
        return Command("play", state.turn, chance.choice(state.hands[state.turn]), colour="R"), now
    seat, option = chance.choices(offers, [RARE.get(option["type"], 1) for _, option in offers])[0]
    return read_command({**option, "seen": state.seq}, seat), now


def exported(rows, seed=1, names=None):
    """A file of these rows with every `check` right, as a careful forger would leave it."""
    names = names or [f"P{seat}" for seat in range(rows[0].events[0]["seats"])]
    header = export.make_header("abcdefghjk", secret_of(seed), [{"name": n, "bot": False} for n in names], len(rows))
    return "".join(export.write(header, rows)).encode()


def longest(moves=MAX_SEQ):
    """A match that an organiser drags out until the engine ends it, or for so many moves. It is quick to make."""
    (first,) = rows = play(moves=1, end=False)
    state, shuffler = next(replay([first])).state, Shuffler(secret_of(1), ())
    while state.phase != "match_over":
        command = Command("add_time", ms=1000) if state.seq < moves else Command("end")
        state, events = decide(state, command, state.now + 1000, shuffler)
        rows.append(Row(state.seq, state.now, command.actor, command.as_json(), events))
    return rows
