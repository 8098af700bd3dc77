"""How each event changes the state. Nothing here knows a rule, so mending a rule never rewrites history."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from engine import events as ev
from engine.cards import Card
from engine.rules import Rules
from engine.state import Hand, State

T = TypeVar("T")


class UnknownEvent(ValueError):
    """The log holds something that only a newer version can read."""


def evolve(state: State, event: ev.Event) -> State:
    try:
        change = _CHANGES[event["type"]]
    except KeyError:
        raise UnknownEvent(f"unknown event {event.get('type')!r}") from None
    return change(state, event)


def advance(state: State, seq: int, at: int, events: Iterable[ev.Event]) -> State:
    """The state after one row of the log."""
    state = state._replace(seq=seq, now=at)
    for event in events:
        state = evolve(state, event)
    return state


def _put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def _hold(state: State, seat: int, hand: Hand, **changes: Any) -> State:
    """A hand that changes starts a new catch window."""
    return state._replace(
        hands=_put(state.hands, seat, hand),
        exposed=state.exposed if state.exposed[seat] else _put(state.exposed, seat, True),
        changed_at=_put(state.changed_at, seat, state.now),
        changed_seq=_put(state.changed_seq, seat, state.seq),
        **changes,
    )


def _take(state: State, seat: int, cards: list[Card], **changes: Any) -> State:
    if not cards:
        return state._replace(**changes)
    hand = tuple(sorted((*state.hands[seat], *cards)))
    return _hold(state, seat, hand, pile=state.pile[len(cards) :], called=_put(state.called, seat, False), **changes)


def _match_started(state: State, event: ev.MatchStarted) -> State:
    if event["format"] > ev.FORMAT:
        raise UnknownEvent(f"the log has format {event['format']}, and this version reads up to {ev.FORMAT}")
    return State(Rules(**event["rules"]), state.seq, state.now, tuple(event["bots"]))


def _new_round(state: State, deal: ev.RoundDealt | ev.Position) -> State:
    seats = len(deal["hands"])
    return State(
        state.rules,
        state.seq,
        state.now,
        state.bots,
        round=deal["round"],
        dealer=deal["dealer"],
        totals=tuple(deal["totals"]),
        left=tuple(deal["left"]),
        timeouts=(0,) * seats,
        away=(False,) * seats,
        hands=tuple(tuple(sorted(hand)) for hand in deal["hands"]),
        pile=tuple(deal["pile"]),
        moved_seq=state.seq,
        called=(False,) * seats,
        exposed=(True,) * seats,
        changed_at=(state.now,) * seats,
        changed_seq=(state.seq,) * seats,
        mistakes=(0,) * seats,
    )


def _round_dealt(state: State, event: ev.RoundDealt) -> State:
    return _new_round(state, event)._replace(
        timeouts=tuple(event["timeouts"]), away=tuple(event["away"]), blocked=event["blocked"]
    )


def _position_set(state: State, event: ev.PositionSet) -> State:
    position = event["position"]
    return _new_round(state, position)._replace(
        discards=tuple(position["discards"]),
        top=position["top"],
        colour=position["colour"],
        phase=position["phase"],
        turn=position["turn"],
        direction=position["direction"],
        debt=position["debt"],
        drawn=position["drawn"],
        laid_by=position["laid_by"],
        jump_open=position["jump_open"],
        bluff=position["bluff"],
        kept=tuple(position["kept"]),
        called=tuple(position["called"]),
        exposed=tuple(position["exposed"]),
        winner=position["winner"],
        points=None if position["points"] is None else tuple(position["points"]),
        deadline=event["deadline"],
        clock_set_at=state.now,
    )


def _starter_returned(state: State, event: ev.StarterReturned) -> State:
    rest, place = state.pile[1:], event["place"]
    return state._replace(pile=(*rest[:place], event["card"], *rest[place:]))


def _starter_turned(state: State, event: ev.StarterTurned) -> State:
    return state._replace(
        pile=state.pile[1:],
        top=event["card"],
        colour=event["colour"],
        direction=event["direction"],
        debt=event["debt"],
        jump_open=True,
    )


def _turn_began(state: State, event: ev.TurnBegan) -> State:
    return state._replace(
        turn=event["seat"], phase=event["phase"], drawn=None, deadline=event["deadline"], clock_set_at=state.now
    )


def _colour_chosen(state: State, event: ev.ColourChosen) -> State:
    return state._replace(colour=event["colour"], moved_seq=state.seq)


def _played(state: State, event: ev.Played) -> State:
    seat, card, count = event["seat"], event["card"], event["count"]
    held = state.hands[seat]
    first = held.index(card)
    hand = held[:first] + held[first + count :]
    return _hold(
        state,
        seat,
        hand,
        discards=state.discards + (state.top,) + (card,) * (count - 1),
        top=card,
        colour=event["colour"],
        direction=event["direction"],
        debt=event["debt"],
        laid_by=seat,
        jump_open=True,
        bluff=event["bluff"],
        kept=hand,
        moved_seq=state.seq,
        dry=0,
    )


def _hands_moved(state: State, event: ev.HandsMoved) -> State:
    hands = state.hands
    for giver, taker in event["moves"]:
        state = _hold(state, taker, hands[giver], called=_put(state.called, taker, False))
    return state


def _reshuffled(state: State, event: ev.Reshuffled) -> State:
    return state._replace(pile=(*state.pile, *event["cards"]), discards=(), reshuffles=state.reshuffles + 1)


def _drew(state: State, event: ev.Drew) -> State:
    seat, cards = event["seat"], event["cards"]
    return _take(state, seat, cards, debt=0, dry=event["dry"], jump_open=False, bluff=None, moved_seq=state.seq)


def _choice_offered(state: State, event: ev.ChoiceOffered) -> State:
    return state._replace(phase="drawn", drawn=event["card"])


def _passed(state: State, event: ev.Passed) -> State:
    return state._replace(moved_seq=state.seq)


def _challenged(state: State, event: ev.Challenged) -> State:
    return state._replace(jump_open=False, bluff=None, moved_seq=state.seq, dry=0)


def _penalised(state: State, event: ev.Penalised) -> State:
    return _take(state, event["seat"], event["cards"], debt=event["debt"])


def _mistaken(state: State, event: ev.Mistaken) -> State:
    seat = event["seat"]
    return state._replace(mistakes=_put(state.mistakes, seat, state.mistakes[seat] + 1))


def _called(state: State, event: ev.Called) -> State:
    seat = event["seat"]
    return state._replace(called=_put(state.called, seat, True), changed_seq=_put(state.changed_seq, seat, state.seq))


def _accused(state: State, event: ev.Accused) -> State:
    return state


def _catch_closed(state: State, event: ev.CatchClosed) -> State:
    return state._replace(exposed=tuple(was and seat not in event["seats"] for seat, was in enumerate(state.exposed)))


def _closing_opened(state: State, event: ev.ClosingOpened) -> State:
    return state._replace(
        phase="closing",
        turn=None,
        drawn=None,
        winner=event["winner"],
        deadline=event["deadline"],
        clock_set_at=state.now,
    )


def _round_ended(state: State, event: ev.RoundEnded) -> State:
    return state._replace(
        phase="round_over",
        turn=None,
        drawn=None,
        debt=0,
        jump_open=False,
        winner=event["winner"],
        points=tuple(event["points"]),
        totals=tuple(event["totals"]),
        blocked=event["blocked"],
        deadline=event["deadline"],
        clock_set_at=state.now,
        moved_seq=state.seq,
    )


def _readied(state: State, event: ev.Readied) -> State:
    return state._replace(ready=(*state.ready, event["seat"]))


def _timed_out(state: State, event: ev.TimedOut) -> State:
    seat = event["seat"]
    return state._replace(
        timeouts=_put(state.timeouts, seat, event["timeouts"]), away=_put(state.away, seat, event["away"])
    )


def _returned(state: State, event: ev.Returned) -> State:
    seat = event["seat"]
    return state._replace(timeouts=_put(state.timeouts, seat, 0), away=_put(state.away, seat, False))


def _left(state: State, event: ev.Left) -> State:
    seat = event["seat"]
    return _hold(
        state,
        seat,
        (),
        pile=state.pile + state.hands[seat],
        left=(*state.left, seat),
        called=_put(state.called, seat, False),
        away=_put(state.away, seat, False),
        debt=event["debt"],
        moved_seq=state.seq,
        dry=0,
    )


def _paused(state: State, event: ev.Paused) -> State:
    return state._replace(paused=event["by"], abandon_at=event["abandon_at"])


def _resumed(state: State, event: ev.Resumed) -> State:
    return state._replace(paused=None, abandon_at=None)


def _clock_set(state: State, event: ev.ClockSet) -> State:
    return state._replace(deadline=event["deadline"], clock_set_at=state.now)


def _bell_rung(state: State, event: ev.BellRung) -> State:
    return state._replace(bell=True)


def _match_abandoned(state: State, event: ev.MatchAbandoned | ev.MatchEnded) -> State:
    return state._replace(phase="match_over", turn=None, drawn=None, jump_open=False, paused=None, moved_seq=state.seq)


def _match_ended(state: State, event: ev.MatchEnded) -> State:
    return _match_abandoned(state, event)._replace(totals=tuple(event["totals"]), places=tuple(event["places"]))


_CHANGES: dict[str, Callable[[State, Any], State]] = {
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
EVENT_TYPES = tuple(_CHANGES)
