"""The row being written, and the few acts that many commands share: drawing cards and starting clocks."""

from typing import Literal

from engine import legal
from engine.cards import Card
from engine.events import ClockReason, Event, PenaltyReason
from engine.evolve import CHANGES
from engine.shuffle import Shuffler
from engine.state import State

AWAY_MS = 1500
BETWEEN_ROUNDS_MS = 5000


class Draft:
    """Collects one command's events. `state` is a mutable copy that each of them changes at once; `before` stays."""

    __slots__ = ("before", "events", "shuffler", "state")

    def __init__(self, state: State, now: int, shuffler: Shuffler) -> None:
        self.before = state
        self.state = state = state.mutable_copy()
        state.seq += 1
        # Servers' clocks may differ a little, and the log's time never runs backwards.
        if now > state.now:
            state.now = now
        self.shuffler = shuffler
        self.events: list[Event] = []

    def add(self, event: Event) -> None:
        self.events.append(event)
        CHANGES[event["type"]](self.state, event)

    def next_cards(self, count: int) -> list[Card]:
        """The next cards of the pile, or as many as there are once the discards have been shuffled in."""
        state = self.state
        if count > len(state.pile) and state.discards:
            label = f"reshuffle:{state.round}:{state.reshuffles + 1}"
            self.add({"type": "reshuffled", "cards": self.shuffler.shuffle(state.discards, label)})
        return list(self.state.pile[:count])

    def penalise(self, seat: int, count: int, reason: PenaltyReason, *, settles_debt: bool = False) -> None:
        cards = self.next_cards(count)
        debt = 0 if settles_debt else self.state.debt
        self.add({"type": "penalised", "seat": seat, "cards": cards, "reason": reason, "debt": debt})

    def before_table_move(self) -> None:
        """Under `next_action`, a table move ends the catches whose grace has passed."""
        state = self.state
        if state.rules.catch_window == "next_action" and (catchable := legal.catchable(state)):
            seats = [seat for seat in catchable if legal.grace_ends(state, seat) <= state.now]
            if seats:
                self.add({"type": "catch_closed", "seats": seats})

    def begin_turn(self, seat: int, phase: Literal["turn", "colour"] = "turn") -> None:
        deadline = self.state.now + self._turn_ms(seat)
        self.add({"type": "turn_began", "seat": seat, "phase": phase, "deadline": deadline})

    def end_turn(self, seat: int) -> None:
        self.begin_turn(self.state.after(seat, self.state.direction))

    def restart_clock(self, reason: ClockReason) -> None:
        """A fresh turn's time, unless an organiser has already given more."""
        deadline = max(self.state.deadline, self.fresh_deadline(self.state.phase, self.state.turn))
        self.add({"type": "clock_set", "deadline": deadline, "reason": reason})

    def fresh_deadline(self, phase: str, turn: int | None = None) -> int:
        state = self.state
        if turn is not None:
            return state.now + self._turn_ms(turn)
        return state.now + (state.rules.closing_ms if phase == "closing" else BETWEEN_ROUNDS_MS)

    def _turn_ms(self, seat: int) -> int:
        state = self.state
        full = state.rules.turn_seconds * 1000
        return min(full, AWAY_MS) if state.away and state.away[seat] else full
