"""Dealing a round, ending it, and ending the match."""

from collections.abc import Sequence

from engine import scoring
from engine.cards import DECK, WILD, WILD_DRAW_FOUR, Card, colour_of, draws, is_reverse, is_skip
from engine.commands import Command
from engine.decide.draft import Draft
from engine.events import Carried, EndReason
from engine.refusals import Refusal
from engine.state import State

BLOCKED_ROUNDS = 3


def deal_first(draft: Draft, totals: Sequence[int], given: tuple[list[list[Card]], list[Card]] | None = None) -> None:
    """Deal round one, or lay out the `given` hands and pile in its place."""
    seats = len(totals)
    hands, pile = given or _deal(draft, 1, list(range(seats)), seats)
    draft.add(
        {
            "type": "round_dealt",
            "round": 1,
            "dealer": seats - 1,
            "totals": list(totals),
            "left": [],
            "timeouts": [0] * seats,
            "away": [False] * seats,
            "blocked": 0,
            "hands": hands,
            "pile": pile,
        }
    )
    _turn_starter(draft)


def deal_next(draft: Draft) -> None:
    state = draft.state
    hands, pile = _deal(draft, state.round + 1, state.staying, len(state.hands))
    draft.add(
        {
            "type": "round_dealt",
            "round": state.round + 1,
            "dealer": scoring.next_dealer(scoring.score_of(state), state.dealer),
            "totals": list(state.totals),
            "left": list(state.left),
            "timeouts": list(state.timeouts),
            "away": list(state.away),
            "blocked": state.blocked,
            "hands": hands,
            "pile": pile,
            **carried(state),
        }
    )
    _turn_starter(draft)


def carried(state: State) -> Carried:
    kept: Carried = {}
    if state.eliminated:
        kept["eliminated"] = [list(seats) for seats in state.eliminated]
    if state.unscored and state.rules.rounds:
        kept["unscored"] = state.unscored
    return kept


def _deal(draft: Draft, number: int, staying: list[int], seats: int) -> tuple[list[list[Card]], list[Card]]:
    """Each seat that is still in takes the next `hand_size` cards, the lowest seat first."""
    deck = draft.shuffler.shuffle(DECK, f"deal:{number}")
    size = draft.state.rules.hand_size
    hands: list[list[Card]] = [[] for _ in range(seats)]
    for index, seat in enumerate(staying):
        hands[seat] = sorted(deck[index * size : (index + 1) * size])
    return hands, deck[len(staying) * size :]


def _turn_starter(draft: Draft) -> None:
    tries = 0
    while draft.state.pile[0] == WILD_DRAW_FOUR:
        tries += 1
        place = 1 + draft.shuffler.pick(len(draft.state.pile) - 1, f"starter:{draft.state.round}:{tries}")
        draft.add({"type": "starter_returned", "card": WILD_DRAW_FOUR, "place": place})
    state = draft.state
    card, dealer = state.pile[0], state.dealer
    draft.add(
        {
            "type": "starter_turned",
            "card": card,
            "colour": colour_of(card),
            "direction": -1 if is_reverse(card) else 1,
            "debt": draws(card),
        }
    )
    if card == WILD:
        draft.begin_turn(state.after(dealer, -1 if state.rules.starter_wild == "before_dealer" else 1), "colour")
    elif is_reverse(card):
        draft.begin_turn(dealer)
    else:
        draft.begin_turn(state.after(dealer, 1, 2 if is_skip(card) else 1))


def go_out(draft: Draft, winner: int) -> None:
    """The winner's last card is down, or a jumper has added to it."""
    state = draft.state
    if state.debt and state.rules.jump_in and state.rules.closing_ms:
        draft.add({"type": "closing_opened", "winner": winner, "deadline": draft.fresh_deadline("closing")})
    else:
        end_round(draft, winner)


def shut_closing_window(draft: Draft) -> None:
    if draft.state.phase == "closing":
        end_round(draft, draft.state.winner)


def end_round(draft: Draft, winner: int | None) -> None:
    """Score the round. With no winner it is blocked."""
    _draw_last_debt(draft)
    state = draft.state
    held = [scoring.hand_points(hand) for hand in state.hands]
    points = scoring.round_points(state.rules, scoring.score_of(state), winner, held)
    draft.add(
        {
            "type": "round_ended",
            "round": state.round,
            "winner": winner,
            "hands": [list(hand) for hand in state.hands],
            "points": points,
            "totals": [total + gained for total, gained in zip(state.totals, points, strict=True)],
            "blocked": state.blocked + 1 if winner is None else 0,
            "deadline": draft.fresh_deadline("round_over"),
        }
    )
    if seats := scoring.to_eliminate(state.rules, scoring.score_of(state)):
        draft.add({"type": "eliminated", "seats": seats})
    if reason := scoring.ending(state.rules, scoring.score_of(state)):
        end_match(draft, reason)
    elif state.bell:
        end_match(draft, "bell")
    elif draft.state.blocked >= BLOCKED_ROUNDS:
        end_match(draft, "blocked")


def _draw_last_debt(draft: Draft) -> None:
    state = draft.state
    if not state.debt or state.laid_by is None:
        return
    seats = len(state.hands)
    for step in range(1, seats):
        seat = (state.laid_by + step * state.direction) % seats
        if state.hands[seat]:
            draft.penalise(seat, state.debt, "last_card", settles_debt=True)
            return


def end_match(draft: Draft, reason: EndReason) -> None:
    state = draft.state
    places = scoring.places(state.rules, scoring.score_of(state))
    draft.add({"type": "match_ended", "reason": reason, "totals": list(state.totals), "places": places})


def ready(draft: Draft, seat: int, command: Command) -> Refusal | None:
    """Ready for the next round or, from a seat that was away, "I'm back"."""
    if draft.state.phase == "round_over" and seat not in draft.state.ready:
        draft.add({"type": "readied", "seat": seat})
    elif not draft.before.away[seat]:
        return Refusal("not_now", "nothing_to_be_ready_for")
    return None


def deal_if_all_ready(draft: Draft) -> None:
    state = draft.state
    if state.ready and not state.paused and all(seat in state.ready for seat in state.humans):
        deal_next(draft)
