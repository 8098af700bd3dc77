"""Matches between bots, with no server and a made-up clock."""

from collections.abc import Iterator, Sequence
from random import Random

from engine import legal
from engine.bots import Bot, make_bot
from engine.bots.checked import CheckedBot
from engine.commands import CLOCK, Command, read_command
from engine.decide import decide
from engine.decide.opening import Opening, start
from engine.log import Row
from engine.refusals import Refusal
from engine.rules import Rules
from engine.shuffle import Shuffler
from engine.state import State
from engine.views import redact, view

MOVE_MS = 1500


def play_match(
    names: Sequence[str],
    rules: Rules,
    rng: Random,
    *,
    secret: str | None = None,
    now: int = 0,
    ladder: str | None = None,
    bots: Sequence[int] | None = None,
    opening: Opening | None = None,
) -> tuple[list[Row], State]:
    """A whole match between the named bots, seat 0 first: its rows and its final state.

    `bots` are the seats that the log marks as built-in bots: all of them, unless some stand in for people.
    A name may be `module:Class`. If that bot throws or chooses what it wasn't offered, `BotFailed` is raised.

    >>> rows, state = play_match(["basic", "random"], Rules(target=50), Random(1))
    >>> state.status, len(rows) == state.seq
    ('finished', True)
    """
    secret = secret or rng.randbytes(32).hex()
    seats = range(len(names))
    state, events = start(
        rules, len(names), now, secret, bots=seats if bots is None else bots, ladder=ladder, opening=opening
    )
    players = [(CheckedBot if ":" in name else make_bot)(name, rules, seat, rng) for seat, name in enumerate(names)]
    rows = [Row(state.seq, state.now, CLOCK, {"type": "start"}, events)]
    shuffler = Shuffler(secret)
    while state.due is not None:
        for player in players:
            player.observe(redact(event, player.seat) for event in events)
        command, now = _next_command(state, players, rng)
        outcome = decide(state, command, now, shuffler)
        if isinstance(outcome, Refusal):
            raise RuntimeError(f"{command} was refused: {outcome}")
        state, events = outcome
        rows.append(Row(state.seq, state.now, command.actor, command.as_json(), events))
    return rows, state


def _next_command(state: State, players: Sequence[Bot | CheckedBot], rng: Random) -> tuple[Command, int]:
    now = min(state.now + MOVE_MS, state.deadline - 1)
    for seat in _seats_to_ask(state, rng):
        seen = view(state, seat)
        seen["options"] = [option for option in seen["options"] if option.get("not_before", now) <= now]
        if choice := players[seat].choose(seen):
            return read_command({**choice, "seen": state.seq}, seat), now
    return Command("timeout"), state.deadline


def _seats_to_ask(state: State, rng: Random) -> Iterator[int]:
    """The seats that could interrupt, in a random order, and then the seat on turn."""
    anyone = bool(legal.catchable(state))
    others = [
        seat
        for seat in state.staying
        if seat != state.turn and (anyone or state.top in state.hands[seat] or legal.owes_call(state, seat))
    ]
    rng.shuffle(others)
    yield from others
    if state.turn is not None:
        yield state.turn
