"""A short way to write a position and its moves, for the cases in `cases/` and for tests that need a clock.

Unless a case says otherwise: the `party` preset, seat 0 on turn, clockwise, and the pile `PILE`, top first. With no
`top`, the starter is turned from the pile and the last seat is the dealer. A move is one of

    SEAT TYPE [CARD] [xCOUNT] [COLOUR] [uno] [@TARGET] [seen=N] [-> RESULT]
    wait MS

RESULT is `ok` unless given. In `expect`, `counts` are hand sizes. A `Table` also takes the clock's and organisers'
commands, as `server TYPE [@TARGET] [ms=N]`.
"""

from engine import Command, Refusal, Shuffler, decide, read_command, view
from engine.referee import set_up

PILE = "Y1 Y2 Y3 Y4 Y6 Y7 Y8 Y9 B1 B2 B3 B4"


def read_move(text):
    """A move as the referee takes it, and the result that it must get."""
    text, _, result = text.partition(" -> ")
    actor, kind, *words = text.split()
    if actor == "wait":
        return {"type": "wait", "ms": int(kind)}, "ok"
    move = {"seat": None if actor == "server" else int(actor), "type": kind}
    for word in words:
        name, equals, number = word.partition("=")
        if equals:
            move[name] = int(number)
        elif word == "uno":
            move["uno"] = True
        elif word[0] in "x@":
            move["count" if word[0] == "x" else "target"] = int(word[1:])
        else:
            move["colour" if len(word) == 1 else "card"] = word
    return move, result or "ok"


def question(case):
    position = {key: case[key] for key in ("top", "colour", "turn", "direction", "totals") if key in case}
    position["hands"] = [hand.split() for hand in case["hands"]]
    position["pile"] = case.get("pile", PILE).split()
    position["discards"] = case.get("discards", "").split()
    moves = [read_move(move)[0] for move in case.get("moves", [])]
    return {"rules": case.get("rules", {}), "position": position, "moves": moves}


class Table:
    """A position that, unlike the referee's, plays on past the end of the round."""

    def __init__(self, *hands, top="R5", bots=(), **case):
        asked = question({"hands": hands, **({"top": top} if top else {}), **case})
        self.state = set_up(asked["rules"], asked["position"])._replace(bots=bots)
        self.now = 0
        self.events = []

    def do(self, *moves):
        for text in moves:
            move, wanted = read_move(text)
            if move["type"] == "wait":
                self.now += move["ms"]
                while self.state.due is not None and self.state.due <= self.now:
                    assert self._judge(Command("timeout"), self.state.due) == "ok"
            else:
                seat = move.pop("seat")
                assert self._judge(read_command(move, seat), self.now) == wanted, text
        return self

    def time_out(self, times=1):
        for _ in range(times):
            self.do(f"wait {self.state.due - self.now}")
        return self

    def offers(self, seat):
        return {option["type"] for option in view(self.state, seat)["options"]}

    def _judge(self, command, now):
        outcome = decide(self.state, command, now, Shuffler("00" * 32))
        if isinstance(outcome, Refusal):
            return outcome.code
        self.state, self.events = outcome
        return "ok"
