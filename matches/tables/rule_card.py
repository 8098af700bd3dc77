"""A table's options in plain words."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from engine.rules import OPTIONS, PRESETS, Rules
from matches.tables.options import DECLARED, Topic

PRESET_NAMES = {"party": pgettext_lazy("preset", "Party"), "classic": pgettext_lazy("preset", "Classic")}
HINTS = {
    True: gettext_lazy("Cards that don't fit are dimmed, and can't be played by mistake."),
    False: gettext_lazy("No hints: it is up to you to see what fits."),
}


@dataclass(frozen=True)
class Line:
    topic: str
    text: str
    # Whether it departs from the preset that these rules are closest to.
    house: bool


def named_after(rules: Rules) -> str | None:
    """The preset whose game this is, of any length and with any clock. `Rules.preset` also asks for its length."""
    whole = replace(rules, rounds=0)
    return next((name for name, each in PRESETS.items() if replace(whole, target=each.target).preset == name), None)


def rules_name(rules: Rules) -> str:
    return str(PRESET_NAMES[preset]) if (preset := named_after(rules)) else _("House rules")


def in_brief(rules: Rules) -> str:
    """The game and how it ends, for a line of news."""
    words = {"rules": rules_name(rules), "target": rules.target, "count": rules.rounds}
    if rules.rounds:
        return ngettext("%(rules)s, %(count)d round", "%(rules)s, %(count)d rounds", rules.rounds) % words
    if rules.scoring == "elimination":
        return _("%(rules)s, out at −%(target)d") % words
    return _("%(rules)s to %(target)d") % words


def nearest_preset(rules: Rules) -> str:
    return min(PRESETS, key=lambda name: sum(getattr(rules, o) != getattr(PRESETS[name], o) for o in OPTIONS))


def _sentences(topic: Topic, rules: Rules) -> list[str]:
    options = sorted((each for each in DECLARED if each.topic == topic), key=lambda each: each.order_in_topic)
    return [sentence for option in options for sentence in option.sentences(rules)]


def lines(rules: Rules, hints: bool | None = None, untimed: bool = False, real_cards: bool = False) -> list[Line]:
    preset = PRESETS[nearest_preset(rules)]
    card = []
    for topic in Topic:
        if real_cards and topic == Topic.CLOCK:
            continue
        if untimed and topic == Topic.CLOCK:
            card.append(Line(str(topic.label), _("The bots wait for you, for up to a day a turn."), house=False))
        elif sentences := _sentences(topic, rules):
            house = not named_after(rules) and sentences != _sentences(topic, preset)
            card.append(Line(str(topic.label), " ".join(sentences).replace("。 ", "。"), house))
    if hints is not None:
        card.append(Line(_("Hints"), str(HINTS[hints]), house=False))
    return card
