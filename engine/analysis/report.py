"""An analysis in a few lines of English."""

from collections.abc import Sequence
from typing import Any, Final

from engine.analysis.shapes import Analysis, Decision, Luck, Reason
from engine.offers import Offer

COLOUR_NAMES: Final = {"R": "red", "Y": "yellow", "G": "green", "B": "blue"}
SENTENCES: Final = {
    "missed_win": "You could have gone out with {card}",
    "let_off": "{seat} was on {cards}, and {card} would have kept them from playing next",
    "hit_partner": "This cost your partner {seat} a turn, on {cards}",
    "spent_only_wild": "This spent your only wild with the next player on {cards}",
    "spent_wild": "This spent a wild that you could have kept",
    "spent_draw_card": "This spent your only card that could pass a Draw Two on",
    "risky_bluff": "This was a bluff, open to a challenge, as you held {colour}",
    "left_longest_colour": "This made it {other_colour}, of which you kept {other_held}, "
    "and not {colour}, of which you would have kept {held}",
    "missed_weak_colour": "{seat} had drawn on {colour}, and you could have made it {colour}",
    "missed_extra_turn": "{card} would have given you another turn, with a card to play",
    "missed_attack": "{card} would have hit {seat}, who was on {cards}",
    "likely_colour": "{seat}, on {cards}, was likelier to hold {other_colour} than {colour}",
    "easy_reply": "{seat}, on {cards}, was likelier to have a card for this than for {card}",
    "spent_action": "This spent {card}, an action card that was worth keeping",
    "spent_link": "This spent {card}, which could later have led to {other_card}",
    "split_twins": "This split a pair of {card}, which could later have gone down together",
    "kept_twin": "You could have laid {card} as {cards} at once",
    "drew_with_play": "You drew while {card} fitted",
    "kept_drawn_card": "You kept the {card} that you drew, and it fitted",
    "took_debt": "You drew {cards} that {card} would have passed on",
    "bad_challenge": "This challenge risked {cards}, and the odds were against it",
    "missed_challenge": "A challenge of {seat} was worth the risk",
    "bad_swap": "This left you with a hand of {other_held}, where you could have had {held}",
    "stranded": "This spent {card}, the last card that you could go out on",
    "missed_jump": "You could have jumped in with {card}",
    "forgot_call": "You didn't call UNO, and drew {cards}",
    "did_not_fit": "{card} didn't fit, and cost {cards}",
}
_VERBS: Final = {"jump_in": "jump in with", "choose_colour": "name", "uno": "call UNO"}


def report(analysis: Analysis, names: Sequence[str]) -> str:
    error, count = analysis["given_away_error"], analysis["sums"]["decisions"]
    lines = [
        f"Seat {analysis['seat']}, {names[analysis['seat']]}: {_luck(analysis['luck'])}",
        f"Given away: {100 * analysis['given_away']:.1f}{'' if error is None else f' +/- {100 * error:.1f}'} "
        f"points of winning chance for each decision, over {_some(count, 'decision')}.",
    ]
    if analysis["accuracy"] is not None:
        lines.append(f"Accuracy: {analysis['accuracy']:.0%}.")
    lines.append("")
    for decision in analysis["costliest"]:
        lines += _costly(decision, names)
    if not analysis["costliest"]:
        lines.append("No choice cost enough to be marked.")
    if analysis["thinned"]:
        lines.append("The match is so long that only some of its moves were judged.")
    return "\n".join([*lines, "", "Chances assume that everybody plays on like a good bot."])


def _luck(luck: Luck) -> str:
    if not luck["rounds"]:
        return "no round was played to its end, so there is no luck to measure."
    return (
        f"won {luck['won']} of {_some(luck['rounds'], 'round')}, where an even share is {luck['fair']:.1f}.\n"
        f"In rounds won: the deals {luck['deals']:+z.2f}, choices {-luck['choices']:+z.2f}, "
        f"and the draws and the others' play {luck['rest']:+z.2f}."
    )


def _costly(decision: Decision, names: Sequence[str]) -> list[str]:
    fall = f"{decision['chance_best']:.0%} fell to {decision['chance_played']:.0%}."
    return [
        f"Round {decision['round']}, move {decision['seq']}, {decision['mark']}: "
        f"{_move(decision['played'], names)}, where the best was {_move(decision['best'], names)}.",
        f"  {sentence(decision['reason'], names)}: {fall}" if decision["reason"] else f"  {fall}",
    ]


def sentence(reason: Reason, names: Sequence[str]) -> str:
    facts: dict[str, Any] = dict(reason["facts"])
    for name in facts.keys() & {"colour", "other_colour"}:
        facts[name] = COLOUR_NAMES[facts[name]]
    if "seat" in facts:
        facts["seat"] = names[facts["seat"]]
    if "cards" in facts:
        facts["cards"] = _some(facts["cards"], "card")
    return SENTENCES[reason["code"]].format(**facts)


def _move(move: Offer, names: Sequence[str]) -> str:
    verb = str(move["type"])
    words = [_VERBS.get(verb, verb), *[str(move.get("card"))] * move.get("count", 0)]
    if "colour" in move:
        words.append(("as " if "card" in move else "") + COLOUR_NAMES[move["colour"]])
    if "target" in move:
        words.append(f"and swap with {names[move['target']]}")
    return " ".join(words)


def _some(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"
