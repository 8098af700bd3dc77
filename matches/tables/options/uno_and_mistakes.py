"""Calling UNO, catching, and what a mistake costs."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.rules import Rules
from matches.tables.options.amounts import cards, short_time
from matches.tables.options.base import Group, Option, Topic


class CatchWindow(Option):
    name = "catch_window"
    label = gettext_lazy("A missed UNO can be caught")
    choices = {
        "open": gettext_lazy("Until it is called"),
        "next_action": gettext_lazy("Until the next move"),
    }
    group = Group.UNO_AND_MISTAKES
    topic = Topic.UNO
    order_in_topic = 2

    def sentences(self, rules: Rules) -> Iterator[str]:
        if rules.catch_window == "open":
            yield _("You can be caught until you call.")
        else:
            yield _("You can be caught only until the next move.")
        if rules.twins:
            yield _("A wrong catch costs %(cards)s.") % {"cards": cards(max(rules.mistake_penalty, 1))}


class CatchGraceMs(Option):
    name = "catch_grace_ms"
    label = gettext_lazy("Time to call UNO (ms)")
    group = Group.UNO_AND_MISTAKES
    topic = Topic.UNO
    order_in_topic = 1

    def sentences(self, rules: Rules) -> Iterator[str]:
        if rules.catch_grace_ms:
            yield _("You are safe for the first %(time)s.") % {"time": short_time(rules.catch_grace_ms)}


class UnoPenalty(Option):
    name = "uno_penalty"
    label = gettext_lazy("Cards for a missed UNO")
    group = Group.UNO_AND_MISTAKES
    topic = Topic.UNO

    def sentences(self, rules: Rules) -> Iterator[str]:
        if rules.twins:
            yield _("Call UNO when you hold one card, or only twins.")
        else:
            yield _("Call UNO when you hold one card.")
        if rules.uno_penalty:
            yield _("Get caught without calling, and you draw %(cards)s.") % {"cards": cards(rules.uno_penalty)}
        else:
            yield _("Getting caught costs nothing.")


class MistakePenalty(Option):
    name = "mistake_penalty"
    label = gettext_lazy("Cards for a mistake")
    help = gettext_lazy("For a card that doesn't fit, or a wrong catch.")
    group = Group.UNO_AND_MISTAKES
    topic = Topic.MISTAKES

    def sentences(self, rules: Rules) -> Iterator[str]:
        if rules.mistake_penalty:
            yield _("Playing a card that doesn't fit costs %(cards)s, up to three times a round.") % {
                "cards": cards(rules.mistake_penalty)
            }
        else:
            yield _("A card that doesn't fit is refused at no cost.")
