"""The simulator's single steps, for Python to call."""

from engine.sim import codes as c
from engine.sim import play
from engine.sim.compiling import entry
from engine.sim.table import COUNT


@entry
def deal(tables):
    play.deal(tables[0])


@entry
def mover(tables):
    return play.mover(tables[0])


@entry
def list_moves(tables, seat, moves):
    return play.list_moves(tables[0], seat, moves)


@entry
def make(tables, seat, move):
    play.make(tables[0], seat, move)


def cards_in(t, seat):
    cards = []
    for layer in t["hands"][seat, :COUNT].tolist():
        while layer:
            cards.append(c.CARDS[layer.bit_length() - 1])
            layer ^= 1 << layer.bit_length() - 1
    return cards
