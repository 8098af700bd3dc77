"""What one seat knows of a round, and the choices that it has."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Final

from engine.bots.memory import Memory
from engine.cards import DECK, Card
from engine.offers import Offer
from engine.sim import codes as c
from engine.views import SeenEvent, View

# Not a command: a seat that could jump in does nothing.
WAIT: Final[Offer] = {"type": "wait"}
_TABLE_MOVES: Final = ("play", "jump_in", "draw", "pass", "challenge", "choose_colour")
_COPIES: Final = Counter(DECK)


def real_options(view: View) -> list[Offer]:
    """The seat's table moves that differ. A jump-in is as good as the same play, and a last wild's colour is idle."""
    moves: dict[int, Offer] = {}
    for option in view["options"]:
        if option["type"] in _TABLE_MOVES and (option["type"] == "jump_in" or _essence(view, option) not in moves):
            moves[_essence(view, option)] = option
    return [*moves.values(), WAIT] if moves and view["turn"] != view["seat"] else list(moves.values())


def same_option(view: View, command: Mapping[str, Any]) -> Offer | None:
    """The one of `real_options` that a command comes to, if any."""
    if command["type"] not in (*_TABLE_MOVES, "wait"):
        return None
    aimless = {name: value for name, value in command.items() if name != "target"}
    meant = (_essence(view, command), _essence(view, aimless))
    return next((option for option in real_options(view) if _essence(view, option) in meant), None)


def _essence(view: View, command: Mapping[str, Any]) -> int:
    if command["type"] not in ("play", "jump_in"):
        return c.move_of(command)
    last = command.get("count", 1) == len(view["hand"] or ())
    return c.move_of({**command, "type": "jump_in", "colour": "R" if last else command.get("colour") or "R"})


@dataclass
class History:
    """One hand's past, in places of `Knowledge.seen`. It goes with the hand when hands move."""

    arrivals: list[int]  # for each card held, the first place at which it was there
    laid: list[tuple[int, int, int]] = field(default_factory=list)  # the card, a guess at its arrival, and its play
    choices: list[int] = field(default_factory=list)  # the moves that were made from it, on turn


class Knowledge(Memory):
    """A memory that rules out only what is proved, and keeps the round's moves, from which deals infer the rest."""

    def _begin(self, counts: Iterable[int]) -> None:
        self.dealt = list(counts)
        super()._begin(self.dealt)
        # Everything public: a move or one of the other codes, its seat, a number, and the phase before it.
        self.seen: list[tuple[int, int, int, int]] = []
        self.histories = [History([0] * count) for count in self.dealt]
        self.jump_open = False
        self.empty_draws = 0
        self.own_bluff: bool | None = None
        self._turn: int | None = None
        self._phase = c.TURN
        self._timed_out = False

    def note(self, event: SeenEvent) -> None:
        if self.hands or event["type"] in ("round_dealt", "position_set"):
            self._follow(event)
            super().note(event)

    def _follow(self, event: SeenEvent) -> None:
        seat = event.get("seat", 0)
        match event["type"]:
            case "starter_turned":
                self._add(c.STARTED, 0, c.NUMBER_OF[event["card"]])
                self.jump_open = True
            case "turn_began":
                self._turn, self._phase, self._timed_out = seat, c.PHASES.index(event["phase"]), False
            case "choice_offered":
                self._phase = c.DRAWN
            case "closing_opened":
                self._turn = None
            case "timed_out":
                self._timed_out = True
            case "played":
                self._lay(seat, event)
            case "drew":
                self._moved(c.DRAW, seat, event["count"])
                self._receive(seat, event["count"])
            case "passed":
                self._moved(c.PASS, seat)
            case "challenged":
                self._moved(c.CHALLENGE, seat)
            case "colour_chosen":
                self._moved(c.move_of({**event, "type": "choose_colour"}), seat)
            case "penalised":
                self._add(c.PENALISED, seat, event["count"])
                self._receive(seat, event["count"])
            case "reshuffled":
                self._add(c.RESHUFFLED, 0)
                self._before_reshuffle()
            case "hands_moved":
                self._add(c.HANDS_MOVED, seat, c.NOBODY if event["target"] is None else event["target"])
                before = list(self.histories)
                for giver, taker in event["moves"]:
                    self.histories[taker] = before[giver]
            case "left":
                self._add(c.LEFT, seat, event["debt"])
                self.histories[seat], self.empty_draws = History([]), 0

    def _add(self, code: int, seat: int, number: int = 0) -> None:
        self.seen.append((code, seat, number, self._phase))

    def _moved(self, move: int, seat: int, number: int = 0) -> None:
        # With no starter seen, as in a given position, the first move was made on a card that is not known.
        if seat == self._turn and self.played and not self._timed_out:
            self.histories[seat].choices.append(len(self.seen))
        self._add(move, seat, number)
        self.empty_draws = self.empty_draws + 1 if move == c.DRAW and not number else 0
        if move & 7 != c.NAME:
            self.jump_open = move & 7 == c.LAY

    def _receive(self, seat: int, count: int) -> None:
        self.histories[seat].arrivals += [len(self.seen)] * count

    def _lay(self, seat: int, event: SeenEvent) -> None:
        history, card = self.histories[seat], event["card"]
        for _ in range(event["count"]):
            arrival = history.arrivals.pop(-1 if self._phase == c.DRAWN else self._likely_arrival(seat, card))
            history.laid.append((c.NUMBER_OF[card], arrival, len(self.seen)))
        self._moved(c.move_of(event), seat)
        self.own_bluff = event.get("bluff")

    def _likely_arrival(self, seat: int, card: Card) -> int:
        oldest = next((place for place, hidden in enumerate(self.hands[seat]) if card in hidden), 0)
        return min(oldest, len(self.histories[seat].arrivals) - 1)

    def _before_reshuffle(self) -> None:
        """Nobody holds a card of which every copy is in sight, and that stays true of the cards that they hold now."""
        own = [card for hidden in self.hands[self.seat] if len(hidden) == 1 for card in hidden]
        gone = {card for card, count in Counter(self.played + own).items() if count >= _COPIES[card]}
        for seat, hand in enumerate(self.hands):
            if seat != self.seat:
                hand[:] = [hidden - gone or hidden for hidden in hand]

    def _drew(self, event: SeenEvent) -> None:
        seat, count = event["seat"], event["count"]
        if self.rules.must_play:
            super()._drew(event)
        else:
            self._gained(event)
        if self.rules.after_draw == "until_playable" and count > 1 and not event["debt"] and seat != self.seat:
            super()._rule_out(seat, slice(-count, -1))

    def _rule_out(self, seat: int, which: slice) -> None:
        """A pass is always allowed, so it proves nothing."""
        if which.start is None:
            super()._rule_out(seat, which)

    def _played(self, event: SeenEvent) -> None:
        hand, card = self.hands[event["seat"]], event["card"]
        if self._phase == c.DRAWN:
            hand[-1] = frozenset([card])
        possible = sorted((hidden for hidden in hand if card in hidden), key=len)
        # The narrowest are taken to have gone. If it was another that went, that one now stands for them.
        gone = frozenset().union(*possible[: event["count"]])
        for hidden in possible[: event["count"]]:
            hand.remove(hidden)
        hand[:] = [hidden | gone if card in hidden else hidden for hidden in hand]
        hand += [frozenset([card])] * len(possible[: event["count"]])
        super()._played(event)
