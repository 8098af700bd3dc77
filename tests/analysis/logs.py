"""Logs for the analysis to read."""

from collections import Counter
from random import Random

from engine import Command, Shuffler, decide, read_command, read_rules, start
from engine.bots.table import play_match
from engine.cards import DECK
from engine.decide.opening import position_of
from engine.log import Row, replay
from engine.referee import set_up
from tests.engine.notation import read_move

SECRET = "00" * 32


def one_round(names, seed, **rules):
    return play_match(names, read_rules(rules, len(names)), Random(seed), secret=SECRET, opening={"bell": True})[0]


def ended(rows, secret=SECRET):
    """The log, with an organiser ending the match there."""
    *_, (state, _) = replay(rows)
    if state.phase == "match_over":
        return rows
    state, events = decide(state, Command("end"), state.now, Shuffler(secret))
    return [*rows, Row(state.seq, state.now, "organiser", {"type": "end"}, events)]


def given(hands, *moves, top="R5", pile="", turn=0, **rules):
    """A finished match from a position, in the notation of the engine's cases. The rest of the deck is in the pile."""
    hands, pile = [hand.split() for hand in hands], pile.split()
    pile += (Counter(DECK) - Counter([top, *pile, *(card for hand in hands for card in hand)])).elements()
    state = set_up(rules, {"hands": hands, "top": top, "pile": pile, "turn": turn})
    state, events = start(state.rules, len(hands), 0, SECRET, opening={"position": position_of(state)})
    rows, now = [Row(1, 0, "clock", {"type": "start"}, events)], 0
    for move, _ in map(read_move, moves):
        if move["type"] == "wait":
            now += move["ms"]
            continue
        seat = move.pop("seat")
        command = read_command(move, seat)
        state, events = decide(state, command, now, Shuffler(SECRET))
        rows.append(Row(state.seq, now, command.actor, command.as_json(), events))
    return ended(rows)
