import json
import subprocess
import sys
from copy import deepcopy
from itertools import chain
from random import Random
from statistics import fmean

import pytest

from engine import view
from engine.analysis import judging, match, puzzles
from engine.analysis.judging import Judge, Lead, mark_for
from engine.analysis.match import analyse
from engine.analysis.moments import moments
from engine.analysis.puzzles import find_puzzle
from engine.analysis.shapes import Unfinished, given_away
from engine.log import Row, replay
from engine.sim.knowledge import real_options, same_option
from tests.analysis.logs import ended, given, one_round
from tests.engine.chaos import chaotic_match

ABANDONED = {"type": "match_abandoned"}


@pytest.fixture
def hurried(monkeypatch):
    """The fewest rollouts, where only the shape of the result matters."""
    wins = Judge.wins
    monkeypatch.setattr(judging, "BLOCK", 1)
    monkeypatch.setattr(judging, "PENALTY_HANDS", 1)
    monkeypatch.setattr(Judge, "wins", lambda judge, moves, deals: wins(judge, moves, 0))


def with_hidden_cards_permuted(rows, seat, rng):
    """The same first round, but for the cards that the seat has not seen by its last row."""
    rows = deepcopy(rows)
    events = [event for row in rows for event in row.events]
    deal = events[1]
    # Each card is a list of one, so that it can be followed and then changed wherever it stands.
    hands, pile = [[[card] for card in hand] for hand in deal["hands"]], [[card] for card in deal["pile"]]
    dealt, stacked, drawn = [list(hand) for hand in hands], list(pile), []
    seen = list(hands[seat])
    for event in events:
        if event["type"] == "starter_turned":
            seen.append(pile.pop(0))
        elif event["type"] == "played":
            for _ in range(event["count"]):
                hand = hands[event["seat"]]
                seen.append(hand.pop(len(hand) - 1 - hand[::-1].index([event["card"]])))
        elif event["type"] in ("drew", "penalised"):
            drawn.append((event, [pile.pop(0) for _ in event["cards"]]))
            hands[event["seat"]] += drawn[-1][1]
        elif event["type"] == "choice_offered":
            drawn.append((event, hands[event["seat"]][-1:]))
        elif event["type"] == "hands_moved":
            givers = {taker: giver for giver, taker in event["moves"]}
            hands = [hands[givers.get(each, each)] for each in range(len(hands))]
        seen += hands[seat]
    hidden = [card for card in chain(*dealt, stacked) if id(card) not in set(map(id, seen))]
    for card, code in zip(hidden, rng.sample([card[0] for card in hidden], len(hidden)), strict=True):
        card[0] = code
    deal["hands"], deal["pile"] = [sorted(chain(*hand)) for hand in dealt], [*chain(*stacked)]
    for event, cards in drawn:
        event.update({"cards": [*chain(*cards)]} if "cards" in event else {"card": cards[0][0]})
    return rows


@pytest.mark.parametrize(
    ("seats", "rules"), [(2, {"preset": "classic", "challenge": False}), (4, {"team_size": 2, "seven_zero": True})]
)
def test_the_cards_that_a_seat_could_not_see_change_nothing(seats, rules):
    rows = one_round(["basic", "random"] * (seats // 2), 3, **rules)[:16]
    permuted = with_hidden_cards_permuted(rows, 1, Random(1))
    last, other = ([*replay(log)][-1].state for log in (rows, permuted))
    assert view(last, 1) == view(other, 1)
    assert last.hands[0] != other.hands[0]
    end = [Row(17, last.now, "clock", {"type": "timeout"}, [ABANDONED])]
    analysis = analyse(rows + end, 1)
    assert analysis["decisions"]
    assert analyse(permuted + end, 1) == analysis


@pytest.mark.parametrize("seed", range(10))
def test_any_match_under_any_rules_gets_a_consistent_analysis(seed, hurried):
    chaos = chaotic_match(seed, 80)
    rows = chaos.rows if chaos.states[-1].phase == "match_over" else ended(chaos.rows, chaos.secret)
    seat, told = seed % len(chaos.states[0].hands), []
    analysis = analyse(rows, seat, lambda done, total: told.append((done, total)))
    assert told == [(row.seq, len(rows)) for row in rows]
    assert json.loads(json.dumps(analysis, allow_nan=False)) == analysis
    for state, chance in zip(chaos.states, analysis["chances"], strict=False):
        if state.phase not in ("round_over", "match_over"):
            assert chance is None if seat in state.out else 0 <= chance <= 1
    for decision in analysis["decisions"]:
        row, before = rows[decision["seq"] - 1], view(chaos.states[decision["seq"] - 2], seat)
        assert (row.actor, row.command["type"], before["turn"]) == (str(seat), decision["played"]["type"], seat)
        assert decision["best"] == decision["played"] or decision["best"] in before["options"]
        assert sorted(map(str, real_options(before))) == sorted(str(each["move"]) for each in decision["options"])
        assert decision["options"][0]["move"] == same_option(before, decision["best"])
    for decision in analysis["decisions"] + analysis["reflexes"]:
        assert 0 <= decision["chance_played"] <= decision["chance_best"] <= 1
        assert decision["loss"] == pytest.approx(decision["chance_best"] - decision["chance_played"])
    losses, luck = [decision["loss"] for decision in analysis["decisions"]], analysis["luck"]
    assert analysis["given_away"] == pytest.approx(sum(losses) / max(1, len(losses)), abs=1e-4)
    accuracies = [decision["accuracy"] for decision in analysis["decisions"]]
    assert all(0 <= decision["accuracy"] <= 1 for decision in analysis["decisions"] + analysis["reflexes"])
    assert analysis["accuracy"] == (pytest.approx(fmean(accuracies), abs=1e-4) if accuracies else None)
    assert luck["won"] == pytest.approx(luck["fair"] + luck["deals"] - luck["choices"] + luck["rest"], abs=1e-6)


def test_partners_win_a_round_together(hurried):
    rows = given(["R1", "B1 B2", "G1 G2 G3", "Y1 Y2"], "0 play R1", team_size=2)
    assert [analyse(rows, seat)["chances"][1:] for seat in range(4)] == [[1, 1], [0, 0], [1, 1], [0, 0]]
    assert analyse(rows, 2)["luck"].items() >= {"rounds": 1, "won": 1, "fair": 0.5}.items()


def test_a_good_deal_is_luck():
    rows = given(
        ["WD WW", "B1 B2 B3 G4 G6 Y7 Y8 Y9"], "0 play WD R uno", "1 draw", "0 play WW R", guard_draw_cards=False
    )
    assert analyse(rows, 0)["luck"]["deals"] > 0.3
    assert analyse(rows, 1)["luck"]["deals"] < -0.1


def test_throwing_a_won_round_away_is_a_blunder():
    analysis = analyse(given(["R1", "B1"], "0 draw", preset="classic"), 0)
    (decision,) = analysis["decisions"]
    assert (decision["seq"], decision["played"], decision["mark"]) == (2, {"type": "draw"}, "blunder")
    assert (decision["best"], decision["chance_best"]) == ({"type": "play", "card": "R1", "count": 1}, 1)
    assert decision["reason"] == {"code": "missed_win", "facts": {"card": "R1"}}
    assert [option["good"] for option in decision["options"]] == [True, False]
    assert analysis["costliest"] == [decision]


@pytest.mark.parametrize("colour", "RYGB")
def test_going_out_is_wholly_accurate_whichever_colour_is_named(colour):
    assert analyse(given(["WW", "B1"], f"0 play WW {colour}", preset="classic"), 0)["accuracy"] == 1


def test_throwing_a_won_round_away_costs_most_of_a_choices_accuracy():
    assert analyse(given(["R1", "B1"], "0 draw", preset="classic"), 0)["accuracy"] < 0.5


def test_moves_that_come_to_the_same_get_no_mark():
    for card in ("R1", "R2"):
        (decision,) = analyse(given(["R1 R2 G3 B4", "B1 B2 G7"], f"0 play {card}"), 0)["decisions"]
        assert (decision["mark"], decision["reason"]) == (None, None)


def test_a_mark_needs_a_loss_that_is_large_for_the_table_and_clear_of_the_noise():
    assert [mark_for(Lead(loss, 0.01), 2) for loss in (0.04, 0.05, 0.1, 0.15)] == [
        None,
        "inaccuracy",
        "mistake",
        "blunder",
    ]
    assert mark_for(Lead(0.04, 0.01), 4) == "inaccuracy"
    assert mark_for(Lead(0.2, 0.07), 2) is None


def acts(rows, seat):
    found = []
    for moment in moments(rows, seat):
        found += [moment.act.played["type"]] if moment.act else []
        moment.advance()
    return found


def test_forced_moves_and_timeouts_are_no_choices():
    hands = ["R1 R2 G3", "R9 B2 B3"]
    assert acts(given(hands, "0 play R1", "1 play R9"), 0) == ["play"]
    assert acts(given(hands, "0 play R1", "1 play R9"), 1) == []
    assert acts(given(hands, "wait 30000", "server timeout"), 0) == []
    assert acts(given(["R1 G3", "B2 B3"], "wait 30000", "server timeout", "wait 1500", "1 catch @0"), 0) == []


def test_a_jump_that_was_let_go_is_judged_unless_it_was_a_race():
    hands = ["R1 G3 G4", "R9 B2", "R1"]
    assert acts(given(hands, "0 play R1", "wait 900", "1 play R9 uno"), 2) == []
    analysis = analyse(given(hands, "0 play R1", "wait 3000", "1 play R9 uno"), 2)
    (missed,) = analysis["reflexes"]
    assert (missed["played"], missed["best"]["type"], missed["mark"]) == ({"type": "wait"}, "jump_in", "blunder")
    assert analysis["decisions"] == []


def test_a_forgotten_call_costs_the_same_whichever_cards_it_brought():
    moves = ("0 play R1", "wait 1500", "1 catch @0")
    lucky, unlucky = (analyse(given(["R1 WW", "B2 B3 B4"], *moves, pile=pile), 0) for pile in ("WD WD", "Y1 G2"))
    assert lucky["reflexes"] == unlucky["reflexes"]
    assert lucky["costliest"][0]["reason"] == {"code": "forgot_call", "facts": {"cards": 2}}


def test_a_card_that_did_not_fit_is_a_slip_and_no_choice():
    analysis = analyse(given(["R1 G2", "B2 B3 B4"], "0 play G2", mistake_penalty=6), 0)
    assert analysis["decisions"] == []
    assert analysis["costliest"][0]["reason"] == {"code": "did_not_fit", "facts": {"card": "G2", "cards": 6}}


def test_a_match_with_too_much_work_is_thinned(monkeypatch):
    rows, wins, rollouts = one_round(["basic", "random"], 2), Judge.wins, []
    monkeypatch.setattr(Judge, "wins", lambda *asked: rollouts.append((found := wins(*asked)).size) or found)
    spent = []
    for work in (8, 1):
        monkeypatch.setattr(match, "FULL_WORK", work)
        analysis = analyse(rows, 0)
        spent.append(sum(rollouts) - sum(spent))
    assert analysis["thinned"]
    assert None not in analysis["chances"]
    assert spent[1] < spent[0] / 2


def test_sums_add_up_over_matches():
    assert given_away({"decisions": 0, "loss": 0, "loss_squared": 0}) == (0, None)
    few, many = ({"decisions": 4 * times, "loss": 0.4 * times, "loss_squared": 0.16 * times} for times in (1, 100))
    assert given_away(many) == (given_away(few)[0], 0.017)


def test_a_running_match_and_a_missing_seat_are_refused():
    rows = one_round(["basic", "basic"], 1)
    with pytest.raises(Unfinished):
        analyse(rows[:-1], 0)
    with pytest.raises(ValueError, match="no seat -1"):
        analyse(rows, -1)


def test_a_puzzle_has_one_clearly_best_move_which_is_not_the_obvious_one(monkeypatch):
    monkeypatch.setattr(puzzles, "CHOOSY_ROUNDS", 0)
    puzzle = json.loads(json.dumps(find_puzzle("2027-01-01")))
    *_, (state, _) = replay(Row(**row) for row in puzzle["rows"])
    assert puzzle["view"] == json.loads(json.dumps(view(state, puzzle["seat"])))
    best, second, *others = puzzle["options"]
    assert sorted(str(each["move"]) for each in puzzle["options"]) == sorted(map(str, real_options(puzzle["view"])))
    assert best["move"] == puzzle["best"] != puzzle["tempting"]
    assert best["chance"] - second["chance"] > 0.04
    assert others
    assert "pile" not in puzzle["events"][0]


def test_what_a_web_process_needs_loads_without_numpy():
    code = (
        "import sys, engine.analysis.shapes, engine.analysis.report, engine.cli.analyse; engine.analysis.version();"
        "print({'numpy', 'numba'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "set()\n"
