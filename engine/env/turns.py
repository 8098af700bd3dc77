"""A round in which one seat acts at a time: what a table does all at once becomes a line of questions."""

from collections.abc import Mapping
from random import Random
from typing import Final, NamedTuple

from engine.bots import make_bot
from engine.commands import Command, read_command
from engine.decide import decide
from engine.decide.opening import start
from engine.events import Event
from engine.offers import Offer, offers
from engine.refusals import Refusal
from engine.rules import Rules
from engine.shuffle import Shuffler
from engine.views import redact, view

WAIT: Final[Offer] = {"type": "wait"}
_CALL: Final[Offer] = {"type": "uno"}


class Question(NamedTuple):
    seat: int
    options: list[Offer]


class Round:
    """`questions[0]` is for a seat that no bot has, and there are none once the round is over."""

    def __init__(self, rules: Rules, seats: int, bots: Mapping[int, str], rng: Random) -> None:
        secret = rng.randbytes(32).hex()
        self._shuffler = Shuffler(secret)
        self._lots = Random(rng.random())
        self._bots = {seat: make_bot(name, rules, seat, Random(rng.random())) for seat, name in bots.items()}
        self.events: list[Event] = []
        self.state, events = start(rules, seats, 0, secret, opening={"bell": True})
        self._tell(events)
        self._let_bots_answer()

    def options_of(self, seat: int) -> list[Offer]:
        """Those of its next question, whoever is asked before it: that would tell of their cards."""
        return next((options for asked, options in self.questions if asked == seat), [])

    def answer(self, option: Offer) -> None:
        self._take(option)
        self._let_bots_answer()

    def _let_bots_answer(self) -> None:
        while self.state.phase != "match_over":
            if not self.questions:  # Nobody jumped in on the last card.
                self._send(Command("timeout"), self.state.deadline)
            elif bot := self._bots.get(self.questions[0].seat):
                seen = view(self.state, bot.seat)
                seen["options"] = [option for option in self.questions[0].options if option != WAIT]
                self._take(bot.choose(seen) or WAIT)
            else:
                return

    def _take(self, option: Offer) -> None:
        seat = self.questions[0].seat
        if option == WAIT:
            del self.questions[0]
        else:
            # All but a call wait out the grace, so that no catch is too early.
            pause = 0 if option == _CALL else self.state.rules.catch_grace_ms
            self._send(read_command(option, seat), self.state.now + pause)

    def _send(self, command: Command, now: int) -> None:
        outcome = decide(self.state, command, now, self._shuffler)
        if isinstance(outcome, Refusal):
            raise RuntimeError(f"{command} was refused: {outcome}")
        self.state = outcome.state
        self._tell(outcome.events)

    def _tell(self, events: list[Event]) -> None:
        self.events += events
        for seat, bot in self._bots.items():
            bot.observe([redact(event, seat) for event in events])
        self.questions = self._questions()

    def _questions(self) -> list[Question]:
        """Calls that are owed, then whatever can be done off turn, in an order drawn by lot, and then the turn."""
        state = self.state
        seats = self._lots.sample(range(len(state.hands)), len(state.hands))
        moves = {seat: [each for each in offers(state, seat) if each["type"] != "resign"] for seat in seats}
        calls = [Question(seat, [WAIT, _CALL]) for seat in seats if _CALL in moves[seat]]
        off_turn = [
            Question(seat, [WAIT, *moves[seat]])
            for seat in seats
            if seat != state.turn and any(each != _CALL for each in moves[seat])
        ]
        on_turn = [Question(seat, moves[seat]) for seat in seats if seat == state.turn and moves[seat]]
        return calls + off_turn + on_turn
