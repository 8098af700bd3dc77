"""What a seat may try beyond its offers, and why it would fail. With this, a client needs no rules of its own."""

from dataclasses import replace
from typing import Final, NamedTuple

from engine import legal
from engine.cards import Card
from engine.commands import read_command
from engine.decide import decide
from engine.offers import Offer, offers, ways_to_lay
from engine.refusals import Refusal
from engine.shuffle import Shuffler
from engine.state import State

# Whatever a trial shuffles is thrown away.
_SHUFFLER: Final = Shuffler("00")


class Attempt(NamedTuple):
    """The commands that would lay a card. `rule` is that of their refusal, and None if the card fits."""

    ways: list[Offer]
    rule: str | None


def to_lay(state: State, seat: int) -> dict[Card, Attempt]:
    """For each different card in the hand. On one's turn a card is played, and at other times it jumps in."""
    offered = offers(state, seat)
    # Where a mistake costs nothing, it is refused instead of being accepted and paid for.
    free = state._replace(rules=replace(state.rules, mistake_penalty=0))
    # What is wrong with the card itself is said before what is wrong with the moment.
    trials = (free._replace(jump_open=True, laid_by=None), free)
    on_turn = state.turn == seat
    kind = "play" if on_turn and state.phase != "colour" else "jump_in"
    attempts = {}
    for card in dict.fromkeys(state.hands[seat]):
        if fitting := _of(offered, "play", card) or _of(offered, "jump_in", card):
            attempts[card] = Attempt(fitting, None)
            continue
        ways = ways_to_lay(state, seat, kind, card)
        # A barred last card has no ways, nor has a 7 once every other seat has left.
        tried = {**next(iter(ways), {"card": card}), "type": "play" if on_turn else "jump_in"}
        rule = _rule_against(trials[0], seat, tried) or _rule_against(trials[1], seat, tried)
        attempts[card] = Attempt(ways if kind == "play" or state.rules.jump_in else [], rule)
    return attempts


def may_try_draw(state: State, seat: int) -> bool:
    """Whether a draw would be accepted, were it not for forced play, which would tell that a card fits."""
    return _rule_against(state, seat, {"type": "draw"}) in (None, "must_play")


def sure_catches(state: State, seat: int) -> list[int]:
    """The catches that public facts show to be right. Any other is a guess that the hand is all twins."""
    return [target for target in legal.catchable_by(state, seat) if len(state.hands[target]) == 1]


def _of(offered: list[Offer], kind: str, card: Card) -> list[Offer]:
    return [offer for offer in offered if offer["type"] == kind and offer["card"] == card]


def _rule_against(state: State, seat: int, command: Offer) -> str | None:
    outcome = decide(state, read_command(command, seat), state.now, _SHUFFLER)
    return outcome.rule if isinstance(outcome, Refusal) else None
