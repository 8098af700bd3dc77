"""The checks on a row's events alone: shuffles, where each card comes from, and scores."""

from itertools import chain

from engine import scoring
from engine.cards import DECK, WILD_DRAW_FOUR
from engine.events import Event, MatchEnded, Position, RoundDealt, RoundEnded
from engine.evolve import evolve
from engine.export import BadLog
from engine.log import Row
from engine.shuffle import Shuffler
from engine.state import State


def audit_row(state: State, row: Row, shuffler: Shuffler) -> State:
    """The state after `row`, which must be well formed."""
    if row.at < state.now:
        raise BadLog("time", row.seq)
    state = state._replace(seq=row.seq, now=row.at)
    returns = 0
    for event in row.events:
        returns += event["type"] == "starter_returned"
        if not _shuffled_fairly(state, event, shuffler, returns):
            raise BadLog("shuffle", row.seq, event["type"])
        if not _cards_are_there(state, event):
            raise BadLog("cards", row.seq, event["type"])
        if not _adds_up(state, event):
            raise BadLog("score", row.seq, event["type"])
        state = evolve(state, event)
    if not state.top:
        raise BadLog("cards", row.seq, "starter_turned")
    return state


def _shuffled_fairly(state: State, event: Event, shuffler: Shuffler, returns: int) -> bool:
    if event["type"] == "round_dealt":
        return event["round"] == state.round + 1 and _dealt_fairly(state, event, shuffler)
    if event["type"] == "reshuffled":
        return event["cards"] == shuffler.shuffle(state.discards, f"reshuffle:{state.round}:{state.reshuffles + 1}")
    if event["type"] == "starter_returned":
        label = f"starter:{state.round}:{returns}"
        return len(state.pile) > 1 and event["place"] == 1 + shuffler.pick(len(state.pile) - 1, label)
    return True


def _dealt_fairly(state: State, event: RoundDealt, shuffler: Shuffler) -> bool:
    deck, size = shuffler.shuffle(DECK, f"deal:{event['round']}"), state.rules.hand_size
    for seat, hand in enumerate(event["hands"]):
        taken = 0 if seat in state.out else size
        if hand != sorted(deck[:taken]):
            return False
        deck = deck[taken:]
    eliminated = tuple(map(tuple, event.get("eliminated", ())))
    return event["pile"] == deck and event["left"] == list(state.left) and eliminated == state.eliminated


def _cards_are_there(state: State, event: Event) -> bool:
    match event["type"]:
        case "played":
            return state.hands[event["seat"]].count(event["card"]) >= event["count"]
        case "drew" | "penalised":
            return tuple(event["cards"]) == state.pile[: len(event["cards"])]
        case "starter_turned":
            return not state.top and state.pile[:1] == (event["card"],)
        case "starter_returned":
            return not state.top and state.pile[0] == event["card"] == WILD_DRAW_FOUR
        case "choice_offered" | "mistaken":
            return event["card"] in state.hands[event["seat"]]
        case "challenged":
            return tuple(event["hand"]) == state.kept
        case "hands_moved":
            givers, takers = ({move[end] for move in event["moves"]} for end in (0, 1))
            return givers == takers and len(givers) == len(event["moves"])
        case "round_ended":
            return tuple(map(tuple, event["hands"])) == state.hands
        case "left":
            return event["seat"] not in state.out and len(state.staying) > 1
        case "position_set":
            return _is_a_whole_deck(event["position"])
        case _:
            return True


def _is_a_whole_deck(position: Position) -> bool:
    return tuple(sorted(chain(*position["hands"], position["pile"], position["discards"], [position["top"]]))) == DECK


def _adds_up(state: State, event: Event) -> bool:
    if event["type"] == "round_ended":
        return _scored_rightly(state, event)
    if event["type"] == "eliminated":
        return state.points is not None and event["seats"] == scoring.to_eliminate(state.rules, scoring.score_of(state))
    if event["type"] == "match_ended":
        return _placed_rightly(state, event)
    if event["type"] == "round_dealt" and state.round:
        return state.phase == "round_over" and tuple(event["totals"]) == state.totals
    return True


def _scored_rightly(state: State, event: RoundEnded) -> bool:
    winner = event["winner"]
    if state.points is not None or event["round"] != state.round or (winner is not None and state.hands[winner]):
        return False
    held = [scoring.hand_points(hand) for hand in state.hands]
    points = scoring.round_points(state.rules, scoring.score_of(state), winner, held)
    return event["points"] == points and event["totals"] == [
        sum(pair) for pair in zip(state.totals, points, strict=True)
    ]


def _placed_rightly(state: State, event: MatchEnded) -> bool:
    places = scoring.places(state.rules, scoring.score_of(state))
    return tuple(event["totals"]) == state.totals and event["places"] == places
