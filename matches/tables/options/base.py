"""What an option's class declares, and the places where it can appear."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from django import forms
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.rules import CHOICES, RANGES, Rules

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Group(TextChoices):
    """The parts of the form, in order. `MAIN` is always in sight, and the rest are under "All options"."""

    MAIN = "main", ""
    PLAYING = "playing", pgettext_lazy("rule card", "Playing")
    DRAW_CARDS = "draw_cards", _("Draw cards")
    UNO_AND_MISTAKES = "uno_and_mistakes", _("UNO and mistakes")
    DEAL_AND_SCORE = "deal_and_score", _("Deal and score")


class Topic(TextChoices):
    """The lines of the rule card, in order. One with no sentences is left out."""

    GOAL = "goal", pgettext_lazy("rule card", "Goal")
    TEAMS = "teams", pgettext_lazy("rule card", "Partners")
    PLAYING = "playing", pgettext_lazy("rule card", "Playing")
    LAST_CARD = "last_card", pgettext_lazy("rule card", "Last card")
    DRAWING = "drawing", pgettext_lazy("rule card", "Drawing")
    TWINS = "twins", pgettext_lazy("rule card", "Twins")
    JUMP_IN = "jump_in", pgettext_lazy("rule card", "Jump-in")
    STACKING = "stacking", pgettext_lazy("rule card", "Stacking")
    CHALLENGE = "challenge", pgettext_lazy("rule card", "Challenge")
    SEVEN_ZERO = "seven_zero", "7-0"
    UNO = "uno", "UNO"
    MISTAKES = "mistakes", pgettext_lazy("rule card", "Mistakes")
    FIRST_CARD = "first_card", pgettext_lazy("rule card", "First card")
    CLOCK = "clock", pgettext_lazy("rule card", "Clock")


class Option(ABC):
    """The words for the field `name` of `Rules`. Its default and its allowed values are the engine's."""

    name: str
    label: "StrOrPromise"
    help: "StrOrPromise" = ""
    # A label for each value, if the values are words.
    choices: Mapping[str, "StrOrPromise"] = {}
    group: Group
    topic: Topic
    # The lower speaks first. Equals speak in the order in which they are declared.
    order_in_topic = 0

    @abstractmethod
    def sentences(self, rules: Rules) -> Iterator[str]:
        """What the rule card says about it."""

    def shortcuts(self) -> dict[int, str]:
        """Usual values of a number, which the form offers with one tap."""
        return {}

    def form_field(self) -> forms.Field:
        if self.name in RANGES:
            low, high = RANGES[self.name]
            return forms.IntegerField(label=self.label, help_text=self.help, min_value=low, max_value=high)
        if self.name in CHOICES:
            choices = [(word, self.choices[word]) for word in CHOICES[self.name]]
            return forms.ChoiceField(label=self.label, help_text=self.help, choices=choices)
        return forms.BooleanField(label=self.label, help_text=self.help, required=False)
