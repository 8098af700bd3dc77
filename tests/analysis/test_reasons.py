from collections import Counter
from itertools import permutations
from string import Formatter

import pytest

from engine import Shuffler, decide, legal, read_command
from engine.analysis.judging import Judge
from engine.analysis.moments import moments
from engine.analysis.reasons import explain
from engine.analysis.report import SENTENCES, sentence
from engine.analysis.shapes import REASONS
from engine.cards import CARDS, COLOURS, colour_of, is_wild
from engine.house_rules import last_card, stacking, teams
from engine.log import replay
from engine.sim.knowledge import WAIT, real_options, same_option
from tests.analysis.logs import SECRET, given, one_round
from tests.engine.notation import read_move

CLASSIC = {"preset": "classic"}
FOUR = "B1 B2 B3 B4"
# The code, the hands, the played and the best move of seat 0, the rules, and seat 1's move before.
CASES = [
    ("missed_win", ["R1 R1", FOUR], "play R1", "play R1 x2", {}),
    ("let_off", ["R1 RD G2", "B1"], "play R1", "play RD", {}),
    ("hit_partner", ["RS R1 G2", FOUR, "Y1", "G1"], "play RS", "play R1", {"team_size": 2}, "1 resign"),
    ("spent_only_wild", ["WW R1 G2", "B1 B2"], "play WW R", "play R1", {}),
    ("spent_wild", ["WW R1 G2", FOUR], "play WW R", "play R1", {}),
    ("spent_wild", ["WW WD R1", "B1 B2"], "play WW R", "play R1", {}),
    ("spent_draw_card", ["RD R1 G2", FOUR], "play RD", "play R1", {}),
    ("risky_bluff", ["WD R1 G2", FOUR], "play WD R", "play R1", CLASSIC),
    ("left_longest_colour", ["G5 R1 R2 R3", FOUR], "play G5", "play R1", {}),
    ("missed_weak_colour", ["G5 R1", FOUR], "play G5", "play R1", {}, "1 draw"),
    ("missed_extra_turn", ["RS R1 G2", FOUR], "play R1", "play RS", {}),
    ("kept_twin", ["R1 R1 G2", FOUR], "play R1", "play R1 x2", {}),
    ("drew_with_play", ["R1 G2", FOUR], "draw", "play R1", CLASSIC),
    ("took_debt", ["GD G2", "RD B1 B2"], "draw", "play GD", {}, "1 play RD"),
    ("bad_challenge", ["G1 G2", "WD B1 B2"], "challenge", "draw", CLASSIC, "1 play WD B"),
    ("missed_challenge", ["G1 G2", "WD B1 B2"], "draw", "challenge", CLASSIC, "1 play WD B"),
    ("bad_swap", ["R7 R1 G2", FOUR], "play R7 @1", "play R1", {"seven_zero": True}),
    ("stranded", ["R1 RS", FOUR, FOUR], "play R1", "play RS", {"last_card": "number"}),
    ("missed_attack", ["R1 RD G2", FOUR], "play R1", "play RD", {}),
    ("likely_colour", ["B5 G5", FOUR], "play B5", "play G5", {}),
    ("easy_reply", ["R1 R9 G3", FOUR], "play R1", "play R9", {}),
    ("spent_action", ["RS G5 Y3", "R1 R2 R3 R4", FOUR], "play RS", "play G5", {}),
    ("spent_action", ["RS R9 G3", FOUR], "play RS", "play R9", {}),
    ("spent_link", ["R8 R9 G8", FOUR], "play R8", "play R9", {}),
    ("split_twins", ["R8 R8 R9 G3", FOUR], "play R8", "play R9", {}),
    (None, ["R1 R2 G3", FOUR], "play R1", "play R2", {}),
    (None, ["WW R1 G2", "B3 B4"], "play R1", "play WW R", {}),
    ("missed_attack", ["RS RD G2", "B1"], "play RS", "play RD", {}),
    (None, ["R1 G2", FOUR], "play R1", "draw", CLASSIC),
]


def seeing(hands):
    """The odds of one who sees every hand, so that a reason which rests on them can be checked."""
    return lambda seat, cards: float(not set(cards).isdisjoint(hands[seat]))


@pytest.mark.parametrize("case", CASES, ids=lambda case: str(case[0]))
def test_a_reason_is_given_where_it_follows_and_not_for_the_opposite_advice(case):
    code, hands, played, best, rules, *before = case
    for moment in moments(given(hands, *before, turn=int(len(hands) == 2 and bool(before)), **rules)[:-1], 0):
        moment.advance()
    sight = moment.sight
    played, best = (same_option(sight.view, read_move(f"0 {text}")[0]) for text in (played, best))
    odds = seeing([hand.split() for hand in hands])
    reason, opposite = explain(sight, played, best, odds), explain(sight, best, played, odds)
    assert (reason and reason["code"]) == code
    assert code is None or (opposite and opposite["code"]) != code


def holds(code, facts, seat, before, played, best):
    """Whether a reason is true, by the states to which the engine itself takes the two moves."""
    rules, hand = before.rules, before.hands[seat]
    following = before.after(seat, before.direction)
    partner = teams.together(rules, len(before.hands), seat, following)
    ours, better = played.hands[seat], best.hands[seat]
    spent, not_spent = (Counter(hand) - Counter(each) for each in (ours, better))
    card, cards = facts.get("card"), facts.get("cards")
    next_is_short = (facts.get("seat"), cards) == (following, len(before.hands[following])) and cards <= 2

    def stopped(state):
        return state.turn != following or state.debt > 0

    def wilds(cards):
        return sum(map(is_wild, cards))

    def of_colour(cards, colour):
        return [colour_of(each) for each in cards].count(colour)

    def fits(state, seat):
        return not legal.fitting(state.top, state.colour, rules.guard_draw_cards).isdisjoint(state.hands[seat])

    def can_stack(cards):
        return not stacking.fitting(card, played.colour, rules.stacking).isdisjoint(cards)

    return {
        "missed_win": lambda: best.winner == seat != played.winner and best.top == card,
        "let_off": lambda: next_is_short and not partner and stopped(best) and not stopped(played) and best.top == card,
        "hit_partner": lambda: next_is_short and partner and stopped(played) and not stopped(best),
        "spent_only_wild": lambda: next_is_short and not partner and wilds(ours) == 0 < wilds(better),
        "spent_wild": lambda: is_wild(card) and played.top == card and wilds(ours) < wilds(better),
        "spent_draw_card": lambda: card in spent and not can_stack(ours) and can_stack(better),
        "risky_bluff": lambda: played.bluff and not best.bluff and facts["colour"] == before.colour,
        "left_longest_colour": lambda: (
            (played.colour, best.colour) == (facts["other_colour"], facts["colour"])
            and of_colour(ours, played.colour) == facts["other_held"] < facts["held"] == of_colour(better, best.colour)
            and facts["held"] == max(of_colour(better, colour) for colour in COLOURS)
        ),
        "missed_weak_colour": lambda: best.turn == facts["seat"] and best.colour == facts["colour"] != played.colour,
        "missed_extra_turn": lambda: best.turn == seat != played.turn and legal.playable(best, seat),
        "missed_attack": lambda: (
            best.top == card
            and (facts["seat"], cards) == (following, len(before.hands[following]))
            and not partner
            and best.debt > played.debt
        ),
        "likely_colour": lambda: (
            (played.colour, best.colour) == (facts["other_colour"], facts["colour"])
            and not teams.together(rules, len(before.hands), seat, facts["seat"])
            and len(theirs := before.hands[facts["seat"]]) == cards
            and of_colour(theirs, played.colour) > 0 == of_colour(theirs, best.colour)
        ),
        "easy_reply": lambda: (
            played.turn == best.turn == facts["seat"]
            and best.top == card
            and fits(played, facts["seat"])
            and not fits(best, facts["seat"])
        ),
        "spent_action": lambda: card == played.top and card[1] in "SRD" and card in better and card not in ours,
        "spent_link": lambda: (
            card == played.top
            and card not in ours
            and {card, facts["other_card"]} <= set(better)
            and facts["other_card"][1] == card[1]
        ),
        "split_twins": lambda: rules.twins and card == played.top and better.count(card) == 2 == ours.count(card) + 1,
        "kept_twin": lambda: played.top == best.top == card and spent[card] < not_spent[card] == cards,
        "drew_with_play": lambda: not before.debt and not spent and best.top == card,
        "kept_drawn_card": lambda: before.drawn == best.top == card and ours == hand,
        "took_debt": lambda: cards == before.debt < best.debt and not spent and best.top == card,
        "bad_challenge": lambda: legal.may_challenge(before) and cards == before.debt + 2 and not spent,
        "missed_challenge": lambda: legal.may_challenge(before) and facts["seat"] == before.laid_by,
        "bad_swap": lambda: len(better) == facts["held"] < facts["other_held"] == len(ours),
        "stranded": lambda: card in spent and all(last_card.bars(rules, each) for each in ours),
        "missed_jump": lambda: played is before and before.turn != seat and best.laid_by == seat,
    }[code]()


TABLES = [
    (2, {}),
    (2, CLASSIC),
    (3, {"seven_zero": True, "stacking": "any", "must_play": False}),
    (4, {"team_size": 2, "last_card": "number", "challenge": True}),
]


def test_every_reason_for_any_two_moves_is_borne_out_by_the_engine():
    found = Counter()
    for seed in range(24):
        seats, rules = TABLES[seed % len(TABLES)]
        rows = one_round(["easy", "random", "basic", "basic"][:seats], seed, **rules)[:80]
        states = [None, *(step.state for step in replay(rows))]
        for before, moment in zip(states, moments(rows, 0), strict=False):
            moves = real_options(moment.sight.view)[:9] if before else []
            after = [before if move == WAIT else _after(before, move) for move in moves]
            for (played, ours), (best, better) in permutations(zip(moves, after, strict=True), 2):
                # Once a round is over, its last debt has been drawn, and hands say less about the move.
                if ours.winner is None and (reason := explain(moment.sight, played, best, seeing(before.hands))):
                    assert tuple(reason["facts"]) == REASONS[reason["code"]]
                    assert holds(*reason.values(), 0, before, ours, better), (reason, played, best, before.hands)
                    assert "{" not in sentence(reason, "ABCD")
                    found[reason["code"]] += 1
            moment.advance()
    assert len(found) >= 21, found


def _after(state, move):
    return decide(state, read_command(move, 0), state.now, Shuffler(SECRET)).state


def test_the_odds_follow_what_a_seat_has_shown():
    for moment in moments(one_round(["basic", "basic"], 1), 0):
        moment.advance()
        if (lacked := moment.sight.drew_on.get(1)) and moment.sight.view["turn"] == 0:
            break
    odds, hand = Judge(moment.sight, "odds").odds, moment.sight.view["hand"]
    holds = {colour: odds(1, [card for card in CARDS if colour_of(card) == colour]) for colour in COLOURS}
    # Only the card that it drew can be of that colour, which is about one chance in four.
    assert 0.15 < holds.pop(lacked) < 0.3 < min(holds.values())
    assert (odds(0, hand[:1]), odds(0, set(CARDS) - set(hand)), odds(1, CARDS)) == (1, 0, 1)


def test_each_reason_has_a_sentence_made_of_its_own_facts():
    assert SENTENCES.keys() == REASONS.keys()
    for code, text in SENTENCES.items():
        assert {name for _, name, _, _ in Formatter().parse(text) if name} <= set(REASONS[code])
