"""What a whole log adds up to: the result, the score sheet, and each player's figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Any, cast

from django.core.cache import cache

from engine import export
from engine.cards import DECK, Card, is_action, is_wild
from engine.events import Event
from engine.evolve import evolve
from engine.house_rules import teams
from engine.log import Row
from engine.state import State
from matches.replays.services.advice import DECISIONS
from matches.replays.services.recordings import Recording
from matches.service import pace, sentences

CACHE_SECONDS = 3600


@dataclass
class Luck:
    received: int = 0
    expected: float = 0.0


@dataclass
class Figures:
    seat: int
    rounds_won: int = 0
    played: int = 0
    jump_ins: int = 0
    drawn: int = 0
    penalties: int = 0
    penalty_cards: int = 0
    catches: int = 0
    caught: int = 0
    timeouts: int = 0
    seconds_per_move: float | None = None
    wilds: Luck = field(default_factory=Luck)
    actions: Luck = field(default_factory=Luck)

    def receive(self, cards: Sequence[Card], source: Sequence[Card]) -> None:
        for luck, counts in ((self.wilds, is_wild), (self.actions, is_action)):
            luck.received += sum(map(counts, cards))
            luck.expected += len(cards) * sum(map(counts, source)) / len(source) if cards else 0


@dataclass
class Round:
    number: int
    first_seq: int
    last_seq: int
    winner: int | None
    points: list[int]
    totals: list[int]


@dataclass
class Summary:
    figures: list[Figures]
    opening_totals: list[int]
    started_at: int
    ended_at: int
    fingerprint: str
    rounds: list[Round] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)
    places: list[int] | None = None
    reason: str = "abandoned"
    left: dict[int, str] = field(default_factory=dict)
    # The round that put each seat out, or 0 if the match began without it.
    eliminated: dict[int, int] = field(default_factory=dict)


def of(recording: Recording) -> Summary:
    recording.require_over()
    key = f"replays:summary:2:{recording.prefix}{recording.id}"
    return cast(Summary, cache.get_or_set(key, lambda: summarise(list(recording.rows())), CACHE_SECONDS))


def summarise(rows: Sequence[Row]) -> Summary:
    first: Any = rows[0].events[1]
    opening = first.get("position", first)
    totals = opening["totals"]
    figures = [Figures(seat) for seat in range(len(totals))]
    summary = Summary(figures, totals, rows[0].at, rows[-1].at, export.fingerprint(rows))
    summary.left = dict.fromkeys(opening["left"], "resigned")
    summary.eliminated = {seat: 0 for seats in opening.get("eliminated", ()) for seat in seats}
    waits: list[list[int]] = [[] for _ in figures]
    state, dealt, since = State(), 1, 0
    for row in rows:
        if state.turn is not None and row.actor == str(state.turn) and _is_a_timed_move(row, state):
            waits[state.turn].append(row.at - since)
        state = state._replace(seq=row.seq, now=row.at)
        for event in row.events:
            dealt = row.seq if event["type"] == "round_dealt" else dealt
            _count(figures, state, event)
            _score(summary, event, dealt, row.seq)
            state = evolve(state, event)
        if state.moved_seq == row.seq or _restarts_the_turn(row.events):
            since = row.at
    for each, times in zip(figures, waits, strict=True):
        each.seconds_per_move = round(median(times) / 1000, 1) if times else None
    summary.totals = list(state.totals)
    summary.reason = sentences.ending(summary.reason, pace.is_deserted(state))
    return summary


def _is_a_timed_move(row: Row, before: State) -> bool:
    mistake = any(event["type"] == "mistaken" for event in row.events)
    return row.command.get("type") in DECISIONS and not mistake and not before.paused


def _restarts_the_turn(events: Iterable[Event]) -> bool:
    return any(event["type"] == "clock_set" and event["reason"] != "added" for event in events)


def _count(figures: list[Figures], before: State, event: Event) -> None:
    match event["type"]:
        case "round_dealt":
            for each, hand in zip(figures, event["hands"], strict=True):
                each.receive(hand, DECK)
        case "played":
            figures[event["seat"]].played += event["count"]
            figures[event["seat"]].jump_ins += event["jump"]
        case "drew":
            figures[event["seat"]].drawn += len(event["cards"])
            figures[event["seat"]].receive(event["cards"], before.pile)
        case "penalised":
            each = figures[event["seat"]]
            each.drawn += len(event["cards"])
            each.receive(event["cards"], before.pile)
            # The debt of a round's last card is nobody's fault.
            if event["reason"] != "last_card":
                each.penalties += 1
                each.penalty_cards += len(event["cards"])
        case "accused" if event["owed"]:
            figures[event["seat"]].catches += 1
            figures[event["target"]].caught += 1
        case "timed_out":
            figures[event["seat"]].timeouts += 1
        case "round_ended" if event["winner"] is not None:
            for seat in before.staying:
                figures[seat].rounds_won += teams.together(before.rules, len(figures), seat, event["winner"])


def _score(summary: Summary, event: Event, dealt: int, seq: int) -> None:
    if event["type"] == "round_ended":
        summary.rounds.append(Round(event["round"], dealt, seq, event["winner"], event["points"], event["totals"]))
    elif event["type"] == "eliminated":
        summary.eliminated |= dict.fromkeys(event["seats"], summary.rounds[-1].number)
    elif event["type"] == "left":
        summary.left[event["seat"]] = event["reason"]
    elif event["type"] == "match_ended":
        summary.places, summary.reason = event["places"], event["reason"]
