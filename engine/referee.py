"""Answers "what happens if...?" for a position and some moves, with no server."""

from typing import Any

from engine import fields
from engine.cards import COLOURS, WILD_DRAW_FOUR, colour_of
from engine.commands import Command, read_command
from engine.decide import decide, opening, rounds
from engine.decide.draft import Draft
from engine.house_rules import teams
from engine.refusals import Malformed, Refusal
from engine.rules import MAX_SEATS, MIN_SEATS, read_rules
from engine.shuffle import Shuffler
from engine.state import State

_SHUFFLER = Shuffler("00" * 32)
_POSITION = ("hands", "top", "pile", "colour", "discards", "turn", "direction", "totals")
_MOST_POINTS = 10**6


def answer(question: object) -> dict[str, Any]:
    """Raises `Malformed` for a bad question. A bad move is only `invalid`.

    >>> position = {"hands": [["R1", "G1"], ["B9"]], "top": "R5", "pile": []}
    >>> answer({"position": position, "moves": [{"seat": 0, "type": "draw"}]})["results"]
    ['must_play']
    """
    asked = fields.record(question, "question", ("rules", "position", "moves"))
    moves = asked.get("moves", [])
    if not isinstance(moves, list):
        raise Malformed("moves", "bad_value", "[...]")
    playthrough = _Playthrough(set_up(asked.get("rules", {}), asked.get("position")))
    results = [playthrough.take(move) for move in moves]
    state = playthrough.state
    return {
        "results": results,
        "phase": state.phase,
        "turn": state.turn,
        "hands": [list(hand) for hand in state.hands],
        "top": state.top,
        "colour": state.colour,
        "direction": state.direction,
        "debt": state.debt,
        "pile": len(state.pile),
        "totals": list(state.totals),
        "winner": state.winner,
        "places": state.places and list(state.places),
    } | ({"eliminated": list(sum(state.eliminated, ()))} if state.rules.scoring == "elimination" else {})


def set_up(rules: object, position: object) -> State:
    """The state at sequence number 0 and time 0."""
    given = fields.record(position, "position", _POSITION)
    given = {name: value for name, value in given.items() if value is not None}
    listed = given.get("hands")
    if not isinstance(listed, list) or not MIN_SEATS <= len(listed) <= MAX_SEATS or not all(listed):
        raise Malformed("hands", "bad_value", f"{MIN_SEATS} to {MAX_SEATS} lists of at least one card")
    hands = [fields.cards(hand, "hands") for hand in listed]
    pile = fields.cards(given.get("pile", []), "pile")
    discards = tuple(fields.cards(given.get("discards", []), "discards"))
    totals = given.get("totals", [0] * len(hands))
    if not isinstance(totals, list) or len(totals) != len(hands):
        raise Malformed("totals", "bad_value", "one number a seat")
    totals = [fields.number(total, "totals", -_MOST_POINTS, _MOST_POINTS) for total in totals]
    draft = Draft(State(read_rules(rules, len(hands)), seq=-1), 0, _SHUFFLER)
    if any(totals[seat] != totals[team] for seat, team in enumerate(teams.of_seats(draft.state.rules, len(hands)))):
        raise Malformed("totals", "bad_value", "the same for partners")
    if "top" not in given:
        if all(card == WILD_DRAW_FOUR for card in pile):
            raise Malformed("pile", "bad_value", "able to give a starter, since there is no top")
        rounds.deal_first(draft, totals, (hands, pile))
        return draft.state._replace(discards=discards)
    top = fields.card(given["top"], "top")
    direction = given.get("direction", 1)
    if type(direction) is not int or direction not in (1, -1):
        raise Malformed("direction", "bad_value", "1 | -1")
    laid_out = draft.state._replace(
        round=1,
        dealer=len(hands) - 1,
        totals=tuple(totals),
        hands=tuple(map(tuple, hands)),
        pile=tuple(pile),
        discards=discards,
        top=top,
        colour=fields.word(given.get("colour", colour_of(top)), "colour", COLOURS),
        turn=fields.number(given.get("turn", 0), "turn", 0, len(hands) - 1),
        direction=direction,
        jump_open=True,
        called=(False,) * len(hands),
        exposed=(True,) * len(hands),
    )
    opening.set_position(draft, opening.position_of(laid_out))
    return draft.state.frozen_copy()


class _Playthrough:
    def __init__(self, state: State) -> None:
        self.state = state
        self.now = 0

    @property
    def stopped(self) -> bool:
        return self.state.phase in ("round_over", "match_over")

    def take(self, move: object) -> str:
        if not isinstance(move, dict):
            raise Malformed("moves", "bad_value", "a list of {...}")
        if move.get("type") == "wait":
            self._wait(fields.number(move.get("ms"), "ms", 0, 2**53))
            return "ok"
        if self.stopped:
            return "not_now"
        try:
            seat = fields.number(move.get("seat"), "seat", 0, len(self.state.hands) - 1)
            command = read_command({name: move[name] for name in move.keys() - {"seat", "id"}}, seat)
        except Malformed:
            return "invalid"
        return self._judge(command, self.now)

    def _wait(self, ms: int) -> None:
        self.now += ms
        while not self.stopped and (due := self.state.due) is not None and due <= self.now:
            self._judge(Command("timeout"), due)

    def _judge(self, command: Command, now: int) -> str:
        outcome = decide(self.state, command, now, _SHUFFLER)
        if isinstance(outcome, Refusal):
            return outcome.code
        self.state = outcome.state
        paid = any(
            event["type"] == "penalised" and event["reason"] in ("mistake", "wrong_catch") and event["cards"]
            for event in outcome.events
        )
        return "penalty" if paid else "ok"
