"""The length of a match, its deal and its scoring."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from engine.rules import Rules
from matches.models import SLOW_SECONDS
from matches.tables.options.amounts import cards, duration
from matches.tables.options.base import Group, Option, Topic


class Target(Option):
    name = "target"
    label = gettext_lazy("Target score")
    group = Group.MAIN
    topic = Topic.GOAL

    def sentences(self, rules: Rules) -> Iterator[str]:
        # `Scoring` names it, since what reaching it means depends on the scoring.
        yield from ()


class TurnSeconds(Option):
    name = "turn_seconds"
    label = gettext_lazy("Seconds a turn")
    group = Group.MAIN
    topic = Topic.CLOCK

    def sentences(self, rules: Rules) -> Iterator[str]:
        yield _("%(time)s a turn; then the server moves for you.") % {"time": duration(rules.turn_seconds)}
        if rules.turn_seconds >= SLOW_SECONDS:
            yield _("This is a slow game: players come and go, and can be told when it is their turn.")

    def shortcuts(self) -> dict[int, str]:
        return {seconds: duration(seconds) for seconds in (30, 3600, 86_400, 3 * 86_400)}


class Rounds(Option):
    name = "rounds"
    label = gettext_lazy("Number of rounds")
    help = gettext_lazy("0 plays on to the target.")
    group = Group.DEAL_AND_SCORE
    topic = Topic.GOAL
    order_in_topic = 1

    def sentences(self, rules: Rules) -> Iterator[str]:
        if rules.rounds:
            yield ngettext(
                "After %(count)d round at most, the highest total wins. A tie for first is played off.",
                "After %(count)d rounds at most, the highest total wins. A tie for first is played off.",
                rules.rounds,
            ) % {"count": rules.rounds}


class TeamSize(Option):
    name = "team_size"
    label = gettext_lazy("Players in a team")
    help = gettext_lazy("2 for partners. With 1, everyone plays alone.")
    group = Group.DEAL_AND_SCORE
    topic = Topic.TEAMS

    def sentences(self, rules: Rules) -> Iterator[str]:
        if rules.team_size > 1:
            yield _(
                "Play in teams of %(size)d, with one score. When anyone goes out, their team wins the round, "
                "and its other hands count as nothing."
            ) % {"size": rules.team_size}
            yield _("You can't see a partner's cards or catch a partner, but your cards act on them as on anyone.")


class HandSize(Option):
    name = "hand_size"
    label = gettext_lazy("Cards dealt")
    group = Group.DEAL_AND_SCORE
    topic = Topic.PLAYING

    def sentences(self, rules: Rules) -> Iterator[str]:
        yield _("Start with %(cards)s. Match the colour, number or symbol, or play a wild.") % {
            "cards": cards(rules.hand_size)
        }


class Scoring(Option):
    name = "scoring"
    label = gettext_lazy("Scoring")
    choices = {
        "collect": gettext_lazy("Winner collects the hands"),
        "penalty": gettext_lazy("Everyone loses their hand"),
        "zero_sum": gettext_lazy("Both: zero-sum"),
        "elimination": gettext_lazy("Elimination: last one left wins"),
    }
    group = Group.DEAL_AND_SCORE
    topic = Topic.GOAL

    def sentences(self, rules: Rules) -> Iterator[str]:
        yield {
            "collect": _(
                "Go out first to win the value of every other hand. The match ends when someone has %(target)d."
            ),
            "penalty": _(
                "When someone goes out, the others lose the value of their own hands. "
                "The match ends when someone has −%(target)d, and the highest total wins."
            ),
            "zero_sum": _(
                "Go out first to win the value of every other hand, which its holder loses. "
                "The match ends when someone has %(target)d or −%(target)d."
            ),
            "elimination": _(
                "When someone goes out, the others lose the value of their own hands. "
                "Whoever reaches −%(target)d is eliminated, and the last one left wins."
            ),
        }[rules.scoring] % {"target": rules.target}
        yield _("Numbers count their face value, action cards 20, wilds 50.")


class StarterWild(Option):
    name = "starter_wild"
    label = gettext_lazy("Opening Wild named by")
    choices = {
        "before_dealer": gettext_lazy("The player before the dealer"),
        "first_player": gettext_lazy("The first player"),
    }
    group = Group.DEAL_AND_SCORE
    topic = Topic.FIRST_CARD

    def sentences(self, rules: Rules) -> Iterator[str]:
        if rules.starter_wild == "first_player":
            yield _("If a round opens on a Wild, the first player names the colour.")
        else:
            yield _("If a round opens on a Wild, the player before the dealer names the colour.")
