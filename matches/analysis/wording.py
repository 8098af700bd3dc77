"""The engine's reasons and marks in the players' words."""

from collections.abc import Sequence
from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from engine.analysis.shapes import Reason
from matches.analysis.brief import percent
from matches.service.sentences import Narrator

MARKS: Final = {
    "inaccuracy": pgettext_lazy("mark", "Inaccuracy"),
    "mistake": pgettext_lazy("mark", "Mistake"),
    "blunder": pgettext_lazy("mark", "Blunder"),
}
REASONS: Final = {
    "missed_win": gettext_lazy("%(card)s would have won the round"),
    "let_off": gettext_lazy("%(seat)s was on %(cards)s, and %(card)s would have kept them from playing next"),
    "hit_partner": gettext_lazy("This cost a partner, %(seat)s, a turn on %(cards)s"),
    "spent_only_wild": gettext_lazy("This spent their only wild with the next player on %(cards)s"),
    "spent_wild": gettext_lazy("This spent a wild that could have been kept"),
    "spent_draw_card": gettext_lazy("This spent their only card that could pass a Draw Two on"),
    "risky_bluff": gettext_lazy("With %(colour)s in hand this was a bluff, open to a challenge"),
    "left_longest_colour": gettext_lazy(
        "This made the colour %(other_colour)s (%(other_held)s in hand) instead of %(colour)s (%(held)s in hand)"
    ),
    "missed_weak_colour": gettext_lazy("%(seat)s drew on %(colour)s earlier, so that was the colour to leave"),
    "missed_extra_turn": gettext_lazy("%(card)s would have brought another turn, with a card to play"),
    "missed_attack": gettext_lazy("%(card)s would have hit %(seat)s, who was on %(cards)s"),
    "likely_colour": gettext_lazy("%(seat)s, on %(cards)s, was likelier to hold %(other_colour)s than %(colour)s"),
    "easy_reply": gettext_lazy("%(seat)s, on %(cards)s, was likelier to have a card for this than for %(card)s"),
    "spent_action": gettext_lazy("This spent %(card)s, an action card that was worth keeping"),
    "spent_link": gettext_lazy("This spent %(card)s, which could later have led to %(other_card)s"),
    "split_twins": gettext_lazy("This split a pair of %(card)s, which could later have gone down together"),
    "kept_twin": gettext_lazy("%(card)s could have gone down as %(cards)s at once"),
    "drew_with_play": gettext_lazy("This drew a card while %(card)s fitted"),
    "kept_drawn_card": gettext_lazy("This kept the drawn %(card)s, which fitted"),
    "took_debt": gettext_lazy("This drew %(cards)s that %(card)s would have passed on"),
    "bad_challenge": gettext_lazy("This challenge risked drawing %(cards)s, and the odds were against it"),
    "missed_challenge": gettext_lazy("A challenge of %(seat)s was worth the risk"),
    "bad_swap": gettext_lazy("This left a hand of %(other_held)s, where another move left a hand of %(held)s"),
    "stranded": gettext_lazy("This spent %(card)s, the last card that could end the round"),
    "missed_jump": gettext_lazy("%(card)s could have jumped in"),
    "forgot_call": gettext_lazy("Not calling UNO cost %(cards)s"),
    "did_not_fit": gettext_lazy("%(card)s didn't fit, and cost %(cards)s"),
}
_YOUR_REASONS: Final = {
    "spent_only_wild": gettext_lazy("This spent your only wild with the next player on %(cards)s"),
    "spent_draw_card": gettext_lazy("This spent your only card that could pass a Draw Two on"),
}


def chance(value: float) -> str:
    return f"{percent(value)}%"


def explanation(reason: Reason | None, best: float, played: float, names: Sequence[str], *, yours: bool) -> str:
    figures = {"best": chance(best), "played": chance(played)}
    if reason is None:
        return _("The chance of winning the round fell from %(best)s to %(played)s.") % figures
    return _("%(reason)s: %(best)s fell to %(played)s.") % {"reason": _sentence(reason, names, yours), **figures}


def _sentence(reason: Reason, names: Sequence[str], yours: bool) -> str:
    words, facts = Narrator(names), dict(reason["facts"])
    for name, value in reason["facts"].items():
        if name == "seat":
            facts[name] = names[value]
        elif name.endswith("card"):
            facts[name] = words.card(value)
        elif name == "cards":
            facts[name] = words.taken(value, ())
        elif name.endswith("colour"):
            facts[name] = words.colour(value)
    return str((REASONS | _YOUR_REASONS if yours else REASONS)[reason["code"]]) % facts
