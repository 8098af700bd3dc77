"""What a seat can do on its turn other than lay cards: draw, pass, name the starter's colour."""

from engine import legal
from engine.cards import Card
from engine.commands import Command
from engine.decide import rounds
from engine.decide.draft import Draft
from engine.refusals import Refusal
from engine.state import State


def out_of_turn(state: State, seat: int, phase: str, rule: str) -> Refusal | None:
    if state.turn != seat:
        return Refusal("not_your_turn", "not_your_turn")
    if state.phase != phase:
        return Refusal("not_now", "colour_first" if state.phase == "colour" else rule)
    return None


def draw(draft: Draft, seat: int, command: Command) -> Refusal | None:
    state = draft.state
    if refusal := out_of_turn(state, seat, "turn", "already_drew"):
        return refusal
    if legal.must_play(state, seat):
        return Refusal("must_play", "must_play")
    draft.before_table_move()
    after_draw, debt = state.rules.after_draw, state.debt
    cards = _until_one_fits(draft) if after_draw == "until_playable" and not debt else draft.next_cards(debt or 1)
    empty_draws = 0 if cards else state.empty_draws + 1
    draft.add({"type": "drew", "seat": seat, "cards": cards, "debt": debt, "dry": empty_draws})
    if empty_draws and empty_draws >= len(state.staying):
        rounds.end_round(draft, None)
    elif cards and not debt and after_draw != "end_turn":
        draft.add({"type": "choice_offered", "seat": seat, "card": cards[-1]})
    else:
        draft.end_turn(seat)
    return None


def _until_one_fits(draft: Draft) -> list[Card]:
    count = 1
    while len(cards := draft.next_cards(count)) == count and legal.misfit(draft.state, cards[-1]):
        count += 1
    return cards


def pass_turn(draft: Draft, seat: int, command: Command) -> Refusal | None:
    if refusal := out_of_turn(draft.state, seat, "drawn", "draw_first"):
        return refusal
    draft.before_table_move()
    draft.add({"type": "passed", "seat": seat})
    draft.end_turn(seat)
    return None


def choose_colour(draft: Draft, seat: int, command: Command) -> Refusal | None:
    state = draft.state
    if state.phase != "colour":
        return Refusal("not_now", "no_colour_to_choose")
    if state.turn != seat:
        return Refusal("not_your_turn", "not_your_turn")
    if command.colour is None:
        return Refusal("invalid", "colour_needed")
    draft.add({"type": "colour_chosen", "seat": seat, "colour": command.colour})
    draft.end_turn(state.dealer)
    return None
