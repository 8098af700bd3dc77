"""The +2 and the +4."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.rules import Rules
from matches.tables.options.amounts import short_time
from matches.tables.options.base import Group, Option, Topic


class GuardDrawCards(Option):
    name = "guard_draw_cards"
    label = gettext_lazy("Guard draw cards")
    help = gettext_lazy("No Wild on a +2 or a +4, and neither of those on the other.")
    group = Group.DRAW_CARDS
    topic = Topic.PLAYING
    order_in_topic = 1

    def sentences(self, rules: Rules) -> Iterator[str]:
        if rules.guard_draw_cards:
            yield _("A Wild can't go on a +2 or a +4.")
            if rules.stacking in ("upward", "any"):
                yield _("Except to stack, a +2 and a +4 can't go on each other.")
            else:
                yield _("A +2 and a +4 can't go on each other.")


class Challenge(Option):
    name = "challenge"
    label = gettext_lazy("A +4 can be challenged")
    group = Group.DRAW_CARDS
    topic = Topic.CHALLENGE

    def sentences(self, rules: Rules) -> Iterator[str]:
        if rules.challenge:
            yield _(
                "You may challenge a +4. If its player could have followed colour, they draw instead; "
                "if not, you draw 2 more."
            )
        else:
            yield _("A +4 can't be challenged.")


class Stacking(Option):
    name = "stacking"
    label = gettext_lazy("Stacking +2 and +4")
    choices = {
        "none": gettext_lazy("No stacking"),
        "same_kind": gettext_lazy("+2 on +2, +4 on +4"),
        "upward": gettext_lazy("Also +4 on +2"),
        "any": gettext_lazy("Also +4 on +2, and +2 on +4"),
    }
    group = Group.DRAW_CARDS
    topic = Topic.STACKING

    def sentences(self, rules: Rules) -> Iterator[str]:
        yield {
            "none": _("A +2 or a +4 can't be passed on in turn: draw the cards and miss your go."),
            "same_kind": _("Pass a +2 on with a +2, or a +4 with a +4. Whoever doesn't draws them all."),
            "upward": _("Pass a +2 on with a +2 or a +4, or a +4 with a +4. Whoever doesn't draws them all."),
            "any": _(
                "Pass a +2 on with a +2 or a +4, or a +4 with a +4 or a +2 of the named colour. "
                "Whoever doesn't draws them all."
            ),
        }[rules.stacking]


class ClosingMs(Option):
    name = "closing_ms"
    label = gettext_lazy("Last jump-in window (ms)")
    help = gettext_lazy("When a round ends on a +2 or a +4. 0 turns it off.")
    group = Group.DRAW_CARDS
    topic = Topic.JUMP_IN
    order_in_topic = 1

    def sentences(self, rules: Rules) -> Iterator[str]:
        if rules.jump_in and rules.closing_ms:
            yield _("If a round ends on a +2 or a +4, you still have %(time)s to jump in.") % {
                "time": short_time(rules.closing_ms)
            }
