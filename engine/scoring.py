"""A round's points, and a match's places."""

from engine.cards import value
from engine.state import State


def round_points(state: State, winner: int) -> list[int]:
    values = [sum(map(value, hand)) for hand in state.hands]
    scoring = state.rules.scoring
    points = [0 if scoring == "collect" else -held for held in values]
    if scoring != "penalty":
        points[winner] += sum(values)
    return points


def is_decided(state: State) -> bool:
    """Whether a total has reached the target, with one seat alone in the lead."""
    rules = state.rules
    totals = [state.totals[seat] for seat in state.staying]
    high = rules.scoring != "penalty" and max(totals) >= rules.target
    low = rules.scoring != "collect" and min(totals) <= -rules.target
    return (high or low) and totals.count(max(totals)) == 1


def places(state: State) -> list[int]:
    """Equal totals share a place. Leavers come below everyone who stayed, the earliest lowest."""
    stayed = [state.totals[seat] for seat in state.staying]
    return [
        len(state.totals) - state.left.index(seat) if seat in state.left else 1 + sum(each > total for each in stayed)
        for seat, total in enumerate(state.totals)
    ]
