"""The one write path, for players, bots, organisers and the clock."""

from django.db import connection

from engine import Accepted, Command, Refusal, State, decide
from matches.common import server_time
from matches.models import SLOW_SECONDS
from matches.service import pace, refusals
from matches.store import cache, loading
from matches.store.blocking import run
from matches.store.cache import CachedMatch
from matches.store.statements import Append, Found, Work

# The sweep and the web processes each leave a mark every two seconds or sooner. This long without one is an outage.
SILENCE_MS = 3000
# A deadline that is found this late went by while the service was down.
OUTAGE_MS = 5000
# An outage that ended longer before a deadline than this left the player time enough.
TIME_ENOUGH_MS = 60_000
NOT_STARTED = Refusal("not_now", "not_started")
NEVER_STARTED = Refusal("not_now", "match_over")


def submit(match_id: str, command: Command, command_id: str | None = None, *, keep: bool = True) -> Work[int]:
    """Gives the command's sequence number once it is committed, or raises `Refused`.

    `keep` says whether the state that was read may be cached: not inside a transaction, which may roll back.
    """
    now = server_time.now()
    table = cache.get(match_id)
    # The cached state may be stale. That's safe for accepting, as the append then fails, but not for refusing.
    if table and not is_due(table.state, now):
        outcome = decide(table.state, command, now, table.shuffler)
        if isinstance(outcome, Accepted) and (yield append(match_id, outcome, command, command_id)):
            return outcome.state.seq
    while True:
        table, found = yield from loading.latest(match_id, table, command.actor, command_id)
        if found.answered is not None:
            return found.answered
        if table is None:
            raise refusals.by_the_rules(NOT_STARTED if found.status == "open" else NEVER_STARTED)
        if found.fault:
            raise refusals.by_the_rules(Refusal("not_now", "set_aside"))
        if keep:
            cache.remember(match_id, *table)
        now = server_time.now()
        if is_due(table.state, now):
            yield settle_clock(match_id, table, found, now)
            continue
        outcome = decide(table.state, command, now, table.shuffler)
        if isinstance(outcome, Refusal):
            raise refusals.by_the_rules(outcome)
        if (yield append(match_id, outcome, command, command_id)):
            return outcome.state.seq


def append(match_id: str, accepted: Accepted, command: Command, command_id: str | None = None) -> Append:
    state, events = accepted
    return Append(match_id, state, events, command.actor, command.as_json(), command_id, pace.due_at(state))


def is_due(state: State, now: int) -> bool:
    due = state.due
    return (due is not None and due <= now) or (pace.is_deserted(state) and state.phase != "match_over")


def settle_clock(match_id: str, table: CachedMatch, found: Found, now: int) -> Append:
    """The row for a deadline that has passed: a timeout or, if an outage ate the time, a fresh clock.

    A match that its last person has left is due at once, and ends on its totals.
    """
    state = table.state
    if pace.is_deserted(state):
        return must_accept(match_id, table, Command("end"), now)
    lost_time = (
        now - state.deadline > OUTAGE_MS
        or found.recovered_at > max(state.clock_set_at, state.deadline - TIME_ENOUGH_MS)
        or _outage_ate_slow_turn(state, found)
        or 0 < found.served_at < now - SILENCE_MS  # A retried command can get here before the first heartbeat does.
        or state.turn in state.bots  # A built-in bot is late only if its worker is.
    )
    waits_for_people = not state.paused and state.phase != "round_over"
    return must_accept(match_id, table, Command("fresh_clock" if lost_time and waits_for_people else "timeout"), now)


def _outage_ate_slow_turn(state: State, found: Found) -> bool:
    """A minute is not time enough for someone who isn't at the table. They are owed as long as the outage lasted."""
    is_slow = state.rules.turn_seconds >= SLOW_SECONDS
    return is_slow and found.recovered_at > state.clock_set_at and found.made_up_at > state.deadline


def must_accept(match_id: str, table: CachedMatch, command: Command, now: int) -> Append:
    """The row for a command that the server itself chose, where a refusal is a bug."""
    outcome = decide(table.state, command, now, table.shuffler)
    if isinstance(outcome, Refusal):
        raise RuntimeError(f"the server's own {command.type} was refused: {outcome.rule}")
    return append(match_id, outcome, command)


def submit_blocking(match_id: str, command: Command, command_id: str | None = None) -> int:
    """`submit`, for blocking code. It waits for the match's lock, so a transaction should move one match at most."""
    return run(submit(match_id, command, command_id, keep=not connection.in_atomic_block))


def state_of(match_id: str) -> State:
    """The present state of a match that has started. It holds hidden cards: show only a `view` of it."""
    state = run(loading.present(match_id))
    if state is None:
        raise refusals.by_the_rules(NOT_STARTED)
    return state
