"""How each event changes the state. Nothing here knows a rule, so mending a rule never rewrites history.

The functions for each event change a mutable copy in place, so that a whole row costs one copy.
"""

from collections.abc import Callable, Iterable
from typing import Any, Final, TypeVar

from engine import events as ev
from engine.cards import Card
from engine.rules import Rules
from engine.state import Hand, State

T = TypeVar("T")

_BLANK: Final = State()._asdict()


class UnknownEvent(ValueError):
    """The log holds something that only a newer version can read."""


def evolve(state: State, event: ev.Event) -> State:
    """The state after one event."""
    return advance(state, state.seq, state.now, (event,))


def advance(state: State, seq: int, at: int, events: Iterable[ev.Event]) -> State:
    """The state after one row of the log."""
    state = state.mutable_copy()
    state.seq, state.now = seq, at
    for event in events:
        apply(state, event)
    return state.frozen_copy()


def apply(state: State, event: ev.Event) -> None:
    try:
        change = CHANGES[event["type"]]
    except KeyError:
        raise UnknownEvent(f"unknown event {event.get('type')!r}") from None
    change(state, event)


def _with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = [*items]
    changed[index] = item
    return tuple(changed)


def _set_hand(state: State, seat: int, hand: Hand) -> None:
    """A hand that changes starts a new catch window."""
    hands, times, seqs = [*state.hands], [*state.changed_at], [*state.changed_seq]
    hands[seat], times[seat], seqs[seat] = hand, state.now, state.seq
    state.hands, state.changed_at, state.changed_seq = tuple(hands), tuple(times), tuple(seqs)
    if not state.exposed[seat]:
        state.exposed = _with_item(state.exposed, seat, True)


def _set_hand_and_clear_call(state: State, seat: int, hand: Hand) -> None:
    _set_hand(state, seat, hand)
    if state.called[seat]:
        state.called = _with_item(state.called, seat, False)


def _take_from_pile(state: State, seat: int, cards: list[Card]) -> None:
    if cards:
        _set_hand_and_clear_call(state, seat, tuple(sorted((*state.hands[seat], *cards))))
        state.pile = state.pile[len(cards) :]


def _clear(state: State, keep: tuple[str, ...]) -> None:
    for name, value in _BLANK.items():
        if name not in keep:
            setattr(state, name, value)


def _match_started(state: State, event: ev.MatchStarted) -> None:
    if event["format"] > ev.FORMAT:
        raise UnknownEvent(f"the log has format {event['format']}, and this version reads up to {ev.FORMAT}")
    _clear(state, keep=("seq", "now"))
    state.rules, state.bots = Rules(**event["rules"]), tuple(event["bots"])
    state.revision = event["revision"]


def _new_round(state: State, deal: ev.RoundDealt | ev.Position) -> None:
    seats = len(deal["hands"])
    _clear(state, keep=("seq", "now", "rules", "revision", "bots"))
    state.round, state.dealer = deal["round"], deal["dealer"]
    state.totals, state.left = tuple(deal["totals"]), tuple(deal["left"])
    state.eliminated, state.unscored = tuple(map(tuple, deal.get("eliminated", ()))), deal.get("unscored", 0)
    state.hands = tuple(tuple(sorted(hand)) for hand in deal["hands"])
    state.pile = tuple(deal["pile"])
    state.moved_seq = state.seq
    state.timeouts = state.mistakes = (0,) * seats
    state.away = state.called = (False,) * seats
    state.exposed = (True,) * seats
    state.changed_at, state.changed_seq = (state.now,) * seats, (state.seq,) * seats


def _round_dealt(state: State, event: ev.RoundDealt) -> None:
    _new_round(state, event)
    state.timeouts, state.away, state.blocked = tuple(event["timeouts"]), tuple(event["away"]), event["blocked"]


def _position_set(state: State, event: ev.PositionSet) -> None:
    position = event["position"]
    _new_round(state, position)
    state.discards, state.top, state.colour = tuple(position["discards"]), position["top"], position["colour"]
    state.phase, state.turn, state.direction = position["phase"], position["turn"], position["direction"]
    state.debt, state.drawn = position["debt"], position["drawn"]
    state.laid_by, state.jump_open = position["laid_by"], position["jump_open"]
    state.bluff, state.kept = position["bluff"], tuple(position["kept"])
    state.called, state.exposed = tuple(position["called"]), tuple(position["exposed"])
    state.winner = position["winner"]
    state.points = None if position["points"] is None else tuple(position["points"])
    _clock_set(state, event)


def _starter_returned(state: State, event: ev.StarterReturned) -> None:
    rest, place = state.pile[1:], event["place"]
    state.pile = (*rest[:place], event["card"], *rest[place:])


def _starter_turned(state: State, event: ev.StarterTurned) -> None:
    state.pile = state.pile[1:]
    state.top, state.colour, state.jump_open = event["card"], event["colour"], True
    state.direction, state.debt = event["direction"], event["debt"]


def _turn_began(state: State, event: ev.TurnBegan) -> None:
    state.turn, state.phase, state.drawn = event["seat"], event["phase"], None
    state.deadline, state.clock_set_at = event["deadline"], state.now


def _colour_chosen(state: State, event: ev.ColourChosen) -> None:
    state.colour, state.moved_seq = event["colour"], state.seq


def _played(state: State, event: ev.Played) -> None:
    seat, card, count = event["seat"], event["card"], event["count"]
    held = state.hands[seat]
    first = held.index(card)
    state.kept = held[:first] + held[first + count :]
    _set_hand(state, seat, state.kept)
    state.discards += (state.top,) + (card,) * (count - 1)
    state.top, state.colour = card, event["colour"]
    state.direction, state.debt = event["direction"], event["debt"]
    state.laid_by, state.jump_open, state.bluff = seat, True, event["bluff"]
    state.moved_seq, state.empty_draws = state.seq, 0


def _hands_moved(state: State, event: ev.HandsMoved) -> None:
    hands = state.hands
    for giver, taker in event["moves"]:
        _set_hand_and_clear_call(state, taker, hands[giver])


def _reshuffled(state: State, event: ev.Reshuffled) -> None:
    state.pile, state.discards = (*state.pile, *event["cards"]), ()
    state.reshuffles += 1


def _drew(state: State, event: ev.Drew) -> None:
    _take_from_pile(state, event["seat"], event["cards"])
    state.debt, state.jump_open, state.bluff = 0, False, None
    state.moved_seq, state.empty_draws = state.seq, event["dry"]


def _choice_offered(state: State, event: ev.ChoiceOffered) -> None:
    state.phase, state.drawn = "drawn", event["card"]


def _passed(state: State, event: ev.Passed) -> None:
    state.moved_seq = state.seq


def _challenged(state: State, event: ev.Challenged) -> None:
    state.jump_open, state.bluff = False, None
    state.moved_seq, state.empty_draws = state.seq, 0


def _penalised(state: State, event: ev.Penalised) -> None:
    _take_from_pile(state, event["seat"], event["cards"])
    state.debt = event["debt"]


def _mistaken(state: State, event: ev.Mistaken) -> None:
    state.mistakes = _with_item(state.mistakes, event["seat"], state.mistakes[event["seat"]] + 1)


def _called(state: State, event: ev.Called) -> None:
    state.called = _with_item(state.called, event["seat"], True)
    state.changed_seq = _with_item(state.changed_seq, event["seat"], state.seq)


def _accused(state: State, event: ev.Accused) -> None:
    """The events that follow it carry its consequences."""


def _catch_closed(state: State, event: ev.CatchClosed) -> None:
    for seat in event["seats"]:
        state.exposed = _with_item(state.exposed, seat, False)


def _closing_opened(state: State, event: ev.ClosingOpened) -> None:
    state.phase, state.winner = "closing", event["winner"]
    state.turn = state.drawn = None
    _clock_set(state, event)


def _round_ended(state: State, event: ev.RoundEnded) -> None:
    state.phase, state.winner = "round_over", event["winner"]
    state.turn = state.drawn = None
    state.debt, state.jump_open, state.moved_seq = 0, False, state.seq
    state.points, state.totals, state.blocked = tuple(event["points"]), tuple(event["totals"]), event["blocked"]
    state.unscored += event["winner"] is None
    _clock_set(state, event)


def _eliminated(state: State, event: ev.Eliminated) -> None:
    state.eliminated += (tuple(event["seats"]),)
    for seat in event["seats"]:
        state.away = _with_item(state.away, seat, False)


def _readied(state: State, event: ev.Readied) -> None:
    state.ready += (event["seat"],)


def _timed_out(state: State, event: ev.TimedOut) -> None:
    state.timeouts = _with_item(state.timeouts, event["seat"], event["timeouts"])
    state.away = _with_item(state.away, event["seat"], event["away"])


def _returned(state: State, event: ev.Returned) -> None:
    state.timeouts = _with_item(state.timeouts, event["seat"], 0)
    state.away = _with_item(state.away, event["seat"], False)


def _left(state: State, event: ev.Left) -> None:
    seat = event["seat"]
    state.pile += state.hands[seat]
    _set_hand_and_clear_call(state, seat, ())
    state.left += (seat,)
    state.away = _with_item(state.away, seat, False)
    state.debt, state.moved_seq, state.empty_draws = event["debt"], state.seq, 0


def _paused(state: State, event: ev.Paused) -> None:
    state.paused, state.abandon_at = event["by"], event["abandon_at"]


def _resumed(state: State, event: ev.Resumed) -> None:
    state.paused = state.abandon_at = None


def _clock_set(state: State, event: ev.ClockSet | ev.ClosingOpened | ev.RoundEnded | ev.PositionSet) -> None:
    state.deadline, state.clock_set_at = event["deadline"], state.now


def _bell_rung(state: State, event: ev.BellRung) -> None:
    state.bell = True


def _match_abandoned(state: State, event: ev.MatchAbandoned | ev.MatchEnded) -> None:
    state.phase, state.jump_open, state.moved_seq = "match_over", False, state.seq
    state.turn = state.drawn = state.paused = None


def _match_ended(state: State, event: ev.MatchEnded) -> None:
    _match_abandoned(state, event)
    state.totals, state.places = tuple(event["totals"]), tuple(event["places"])


CHANGES: dict[str, Callable[[State, Any], None]] = {
    "match_started": _match_started,
    "round_dealt": _round_dealt,
    "position_set": _position_set,
    "starter_returned": _starter_returned,
    "starter_turned": _starter_turned,
    "turn_began": _turn_began,
    "colour_chosen": _colour_chosen,
    "played": _played,
    "hands_moved": _hands_moved,
    "reshuffled": _reshuffled,
    "drew": _drew,
    "choice_offered": _choice_offered,
    "passed": _passed,
    "challenged": _challenged,
    "penalised": _penalised,
    "mistaken": _mistaken,
    "called": _called,
    "accused": _accused,
    "catch_closed": _catch_closed,
    "closing_opened": _closing_opened,
    "round_ended": _round_ended,
    "eliminated": _eliminated,
    "readied": _readied,
    "timed_out": _timed_out,
    "returned": _returned,
    "left": _left,
    "paused": _paused,
    "resumed": _resumed,
    "clock_set": _clock_set,
    "bell_rung": _bell_rung,
    "match_ended": _match_ended,
    "match_abandoned": _match_abandoned,
}
EVENT_TYPES = tuple(CHANGES)
