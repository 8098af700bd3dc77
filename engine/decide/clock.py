"""What happens when time runs out, and when players go away and come back."""

from engine import legal
from engine.cards import COLOURS, Colour, colour_of, is_wild
from engine.commands import Command
from engine.decide import plays, rounds, turns
from engine.decide.draft import Draft
from engine.house_rules import seven_zero
from engine.refusals import Refusal
from engine.state import Hand

TIMEOUTS_UNTIL_AWAY = 3
DAY_MS = 24 * 3600 * 1000


def timeout(draft: Draft, command: Command) -> Refusal | None:
    state = draft.state
    if state.due is None or state.now < state.due:
        return Refusal("too_early", "not_due")
    if state.paused:
        draft.add({"type": "match_abandoned"})
    elif state.turn is not None:
        timeouts = state.timeouts[state.turn] + 1
        away = timeouts >= TIMEOUTS_UNTIL_AWAY
        draft.add({"type": "timed_out", "seat": state.turn, "timeouts": timeouts, "away": away})
        _move_for(draft, state.turn)
    elif state.phase == "closing":
        rounds.shut_closing_window(draft)
    else:
        rounds.deal_next(draft)
    return None


def _move_for(draft: Draft, seat: int) -> None:
    state = draft.state
    colour = _most_held(state.hands[seat])
    if state.phase == "colour":
        turns.choose_colour(draft, seat, Command("choose_colour", seat, colour=colour))
    elif state.phase == "turn" and legal.must_play(state, seat):
        # A wild only if nothing else fits, so that the server never bluffs for a seat.
        card = min(legal.playable(state, seat), key=is_wild)
        target = seven_zero.target_on_timeout(state, seat)
        plays.lay(draft, seat, Command("play", seat, card, colour=colour, target=target), jump=False)
    else:
        if state.phase == "turn":
            turns.draw(draft, seat, Command("draw", seat))
        if draft.state.phase == "drawn":
            turns.pass_turn(draft, seat, Command("pass", seat))


def _most_held(hand: Hand) -> Colour:
    held = [colour_of(card) for card in hand]
    return max(COLOURS, key=held.count)


def fresh_clock(draft: Draft, command: Command) -> Refusal | None:
    if draft.state.paused:
        return Refusal("not_now", "paused")
    draft.restart_clock("outage")
    return None


def come_back(draft: Draft, seat: int) -> None:
    state = draft.before
    draft.add({"type": "returned", "seat": seat, "was_away": state.away[seat]})
    if state.away[seat] and state.turn == seat and not state.paused:
        draft.restart_clock("returned")


def resume(draft: Draft) -> None:
    draft.add({"type": "resumed"})
    draft.restart_clock("resumed")


def pause_if_all_away(draft: Draft) -> None:
    """Pause when every human seat is away, and resume as soon as that is no longer so."""
    state = draft.state
    all_away = bool(state.humans) and all(state.away[seat] for seat in state.humans)
    if all_away and not state.paused:
        abandon_at = state.now + max(DAY_MS, state.rules.turn_seconds * 1000)
        draft.add({"type": "paused", "by": "absence", "abandon_at": abandon_at})
    elif not all_away and state.paused == "absence":
        resume(draft)
