"""What can be played, and what follows a draw."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.rules import Rules
from matches.tables.options.base import Group, Option, Topic


class Twins(Option):
    name = "twins"
    label = gettext_lazy("Play twins together")
    help = gettext_lazy("Twins are cards with the same colour and face.")
    group = Group.PLAYING
    topic = Topic.TWINS

    def sentences(self, rules: Rules) -> Iterator[str]:
        if rules.twins:
            yield _("Identical cards can go down together, and each takes effect.")
        else:
            yield _("One card at a time, even if you hold two the same.")


class JumpIn(Option):
    name = "jump_in"
    label = gettext_lazy("Allow jumping in")
    help = gettext_lazy("Play the top card's twin out of turn.")
    group = Group.PLAYING
    topic = Topic.JUMP_IN

    def sentences(self, rules: Rules) -> Iterator[str]:
        if rules.jump_in:
            yield _("Hold the very card that someone just played? Play it out of turn, and play goes on from you.")
        else:
            yield _("Nobody plays out of turn.")


class SevenZero(Option):
    name = "seven_zero"
    label = gettext_lazy("Seven-zero")
    help = gettext_lazy("A 7 swaps hands, and a 0 passes them on.")
    group = Group.PLAYING
    topic = Topic.SEVEN_ZERO

    def sentences(self, rules: Rules) -> Iterator[str]:
        if rules.seven_zero:
            yield _("A 7 swaps your hand with a player you choose. A 0 passes every hand one seat on.")


class MustPlay(Option):
    name = "must_play"
    label = gettext_lazy("Must play if able")
    group = Group.PLAYING
    topic = Topic.DRAWING

    def sentences(self, rules: Rules) -> Iterator[str]:
        yield _("If you can play, you must.") if rules.must_play else _("You may draw even when you could play.")


class AfterDraw(Option):
    name = "after_draw"
    label = gettext_lazy("After drawing")
    choices = {
        "end_turn": gettext_lazy("The turn ends"),
        "may_play": gettext_lazy("May play the drawn card"),
        "until_playable": gettext_lazy("Draw until a card fits"),
    }
    group = Group.PLAYING
    topic = Topic.DRAWING

    def sentences(self, rules: Rules) -> Iterator[str]:
        yield {
            "end_turn": _("Drawing a card ends your turn."),
            "may_play": _("Draw one card, then play it if it fits, or pass."),
            "until_playable": _("Draw until a card fits, then play it or pass."),
        }[rules.after_draw]


class LastCard(Option):
    name = "last_card"
    label = gettext_lazy("Going out")
    choices = {
        "any": gettext_lazy("On any card"),
        "no_wild": gettext_lazy("Not on a wild"),
        "number": gettext_lazy("Only on a number"),
    }
    group = Group.PLAYING
    topic = Topic.LAST_CARD

    def sentences(self, rules: Rules) -> Iterator[str]:
        if rules.last_card == "no_wild":
            yield _("You can't go out on a wild. If that is all you hold, draw.")
        elif rules.last_card == "number":
            yield _("You can go out only on a number. If your last card is any other, draw.")
