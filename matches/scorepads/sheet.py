"""What a scorepad's log says. Its rows record consequences, so replaying them needs no rules."""

from dataclasses import dataclass, field
from typing import Any, Self, TypedDict

from engine import Rules, read_rules
from engine.house_rules import teams

FORMAT = 1
# How long a confirmed sheet can still be corrected, in milliseconds from its end.
CORRECTABLE_MS = 24 * 3600 * 1000

# Its points or its cards. None for a hand that wasn't counted.
Hand = int | list[str] | None


class Round(TypedDict):
    """What was entered, and all that followed. `places` are as they would be if the game ended here."""

    number: int
    winner: int
    hands: list[Hand]
    values: list[int]
    points: list[int]
    totals: list[int]
    # The seats that are out by now, in the groups that went out together.
    eliminated: list[list[int]]
    places: list[int]
    decided: bool
    next_dealer: int


@dataclass
class Sheet:
    """An actor is a seat's number as text, `scorer` if they have no seat, `organiser`, `staff` or `event`."""

    rules: Rules
    carried: list[int]
    accounts: list[int]
    ladder: str
    # Set when time is called, or the game is stopped early.
    last_round: int | None
    # Who last changed the scores, and so can't be the one to confirm them.
    writer: str
    seq: int = 1
    # The row that last changed the scores, and for each round the row that last changed its hands.
    scores_seq: int = 1
    round_seqs: dict[int, int] = field(default_factory=dict)
    rounds: list[Round] = field(default_factory=list)
    corrections: int = 0
    joined: set[int] = field(default_factory=set)
    confirmed: set[int] = field(default_factory=set)
    disputing: set[int] = field(default_factory=set)
    upheld: bool = False
    closed: bool = False
    given_up: bool = False
    ended_at: int | None = None
    # When it came to count for its ladder. Only voiding takes that back.
    counted_at: int | None = None
    voided_at: int | None = None

    @classmethod
    def opened(cls, actor: str, data: dict[str, Any]) -> Self:
        sheet = cls(
            read_rules(data["rules"]), data["carried"], data["accounts"], data["ladder"], data["last_round"], actor
        )
        sheet._join(actor)
        return sheet

    @property
    def size(self) -> int:
        return len(self.carried)

    @property
    def teams(self) -> tuple[int, ...]:
        """Each seat's. Without partners, each seat is its own."""
        return teams.of_seats(self.rules, self.size)

    @property
    def totals(self) -> list[int]:
        return self.rounds[-1]["totals"] if self.rounds else self.carried

    @property
    def dealer(self) -> int:
        """As online, the last seat deals first, so that the first seat plays first."""
        return self.rounds[-1]["next_dealer"] if self.rounds else self.size - 1

    @property
    def played_out(self) -> bool:
        return bool(self.rounds) and self.rounds[-1]["decided"]

    @property
    def ended(self) -> bool:
        stopped = bool(self.rounds) and len(self.rounds) >= (self.last_round or len(self.rounds) + 1)
        return not self.given_up and (self.played_out or stopped)

    @property
    def places(self) -> list[int] | None:
        return self.rounds[-1]["places"] if self.ended else None

    @property
    def agreed(self) -> bool:
        return bool(self.confirmed or self.counted_at) or self.upheld or self.closed

    @property
    def status(self) -> str:
        """A sheet that counted stays finished when it is voided, since a closed season may rest on it."""
        if self.given_up or (self.closed and not self.ended):
            return "abandoned"
        if not self.ended:
            return "running"
        names_another = any(str(seat) != self.writer for seat in self.accounts)
        return "unconfirmed" if names_another and not self.agreed else "finished"

    @property
    def yet_to_act(self) -> list[int]:
        """The seats that have neither joined nor confirmed."""
        return [seat for seat in range(self.size) if seat not in self.joined | self.confirmed]

    @property
    def may_come_to_count(self) -> bool:
        cut_short = self.status != "running" and not (self.ended and self.played_out)
        return bool(self.ladder) and not (cut_short or self.voided_at or self.counted_at)

    def is_final(self, now: int) -> bool:
        """Whether its scores can no longer be changed."""
        is_old = bool(self.confirmed) and now > (self.ended_at or now) + CORRECTABLE_MS
        return is_old or self.closed or self.upheld or self.given_up or bool(self.counted_at or self.voided_at)

    def apply(self, at: int, actor: str, type: str, data: dict[str, Any]) -> None:
        self.seq += 1
        if type in ("round", "correct", "undo", "last_round"):
            self._change_scores(actor, type, data)
        elif type == "join":
            self._join(actor)
        elif type == "confirm":
            self.confirmed.add(int(actor))
            self.disputing.discard(int(actor))
        elif type == "dispute":
            self.disputing.add(int(actor))
        elif type in ("uphold", "void", "abandon"):
            self.disputing.clear()
            self.upheld |= type == "uphold" and self.ended
            self.given_up |= type == "abandon" or (type == "void" and self.status != "finished")
            self.voided_at = at if type == "void" else None
        elif type in ("close", "reopen"):
            self.closed = type == "close"
        else:
            raise ValueError(f"A scorepad's log has a row of the unknown type {type!r}.")
        self.ended_at = (self.ended_at or at) if self.ended else None
        if self.may_come_to_count and self.ended and self.agreed and not (self.disputing or self.yet_to_act):
            self.counted_at = at

    def _change_scores(self, actor: str, type: str, data: dict[str, Any]) -> None:
        if type == "last_round":
            self.last_round = data["round"]
        elif type == "undo":
            self.rounds.pop()
        else:
            # A correction holds the rounds after it too, added up again.
            number = data["rounds"][0]["number"]
            self.rounds[number - 1 :] = data["rounds"]
            self.round_seqs[number] = self.seq
        self.corrections += type != "round"
        self.writer, self.scores_seq = self.writer if actor == "event" else actor, self.seq
        self.confirmed.clear()
        self._join(actor)

    def _join(self, actor: str) -> None:
        if actor.isdigit():
            self.joined.add(int(actor))
