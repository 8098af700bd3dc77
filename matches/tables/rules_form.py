"""A form for a preset and every option, which any page that sets up matches can embed."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from engine.rules import CHOICES, MAX_DEALT, OPTIONS, PRESETS, RANGES, Rules, read_rules
from matches.accounts.models import User
from matches.tables.models import SavedPreset
from matches.tables.rule_card import PRESET_NAMES, nearest_preset

BLURBS = {
    "party": _("Fast and loud: jump in, play twins together, stack +2s and +4s."),
    "classic": _("As in the box: one card a turn, and a +4 can be challenged."),
}
LABELS = {
    "target": _("Target score"),
    "turn_seconds": _("Seconds a turn"),
    "hand_size": _("Cards dealt"),
    "scoring": _("Scoring"),
    "starter_wild": _("Opening Wild named by"),
    "must_play": _("Must play if able"),
    "twins": _("Play twins together"),
    "jump_in": _("Allow jumping in"),
    "seven_zero": _("Seven-zero"),
    "after_draw": _("After drawing"),
    "stacking": _("Stacking +2 and +4"),
    "guard_draw_cards": _("Guard draw cards"),
    "challenge": _("A +4 can be challenged"),
    "closing_ms": _("Last jump-in window (ms)"),
    "catch_window": _("A missed UNO can be caught"),
    "catch_grace_ms": _("Time to call UNO (ms)"),
    "uno_penalty": _("Cards for a missed UNO"),
    "mistake_penalty": _("Cards for a mistake"),
}
HELP = {
    "seven_zero": _("A 7 swaps hands, and a 0 passes them on."),
    "twins": _("Twins are cards with the same colour and face."),
    "jump_in": _("Play the top card's twin out of turn."),
    "guard_draw_cards": _("No Wild on a +2 or a +4, and neither of those on the other."),
    "closing_ms": _("When a round ends on a +2 or a +4. 0 turns it off."),
    "mistake_penalty": _("For a card that doesn't fit, or a wrong catch."),
}
WORDS = {
    "collect": _("Winner collects the hands"),
    "penalty": _("Everyone loses their hand"),
    "zero_sum": _("Both: zero-sum"),
    "end_turn": _("The turn ends"),
    "may_play": _("May play the drawn card"),
    "until_playable": _("Draw until a card fits"),
    "none": _("No stacking"),
    "same_kind": _("+2 on +2, +4 on +4"),
    "upward": _("Also +4 on +2"),
    "any": _("Also +4 on +2, and +2 on +4"),
    "before_dealer": _("The player before the dealer"),
    "first_player": _("The first player"),
    "open": _("Until it is called"),
    "next_action": _("Until the next move"),
}
GROUPS = [
    (pgettext_lazy("rule card", "Playing"), ("twins", "jump_in", "seven_zero", "must_play", "after_draw")),
    (_("Draw cards"), ("guard_draw_cards", "challenge", "stacking", "closing_ms")),
    (_("UNO and mistakes"), ("catch_window", "catch_grace_ms", "uno_penalty", "mistake_penalty")),
    (_("Deal and score"), ("hand_size", "scoring", "starter_wild")),
]


@dataclass(frozen=True)
class Preset:
    name: object
    blurb: object
    rules: Rules

    @property
    def json(self) -> str:
        return json.dumps(self.rules.as_json())


def _field(option: str) -> forms.Field:
    label, help_text = LABELS[option], HELP.get(option, "")
    if option in RANGES:
        low, high = RANGES[option]
        return forms.IntegerField(label=label, help_text=help_text, min_value=low, max_value=high)
    if option in CHOICES:
        return forms.ChoiceField(label=label, choices=[(word, WORDS[word]) for word in CHOICES[option]])
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class RulesForm(forms.Form):
    """`{{ form }}` draws it. An option that is not sent takes the chosen preset's value.

    `user` adds their saved presets, and `rules` is what an unbound form starts from.
    """

    template_name = "tables/rules_form.html"

    def __init__(
        self,
        data: Mapping[str, Any] | None = None,
        *,
        user: User | AnonymousUser | None = None,
        rules: Rules | dict[str, Any] | None = None,
        preset: str = "",
        prefix: str | None = None,
    ) -> None:
        super().__init__(data, prefix=prefix)
        self.presets = {key: Preset(PRESET_NAMES[key], BLURBS[key], value) for key, value in PRESETS.items()}
        if isinstance(user, User):
            for saved in SavedPreset.objects.filter(user=user):
                self.presets[saved.key] = Preset(saved.name, _("Saved by you"), read_rules(saved.rules))
        choices = [(key, str(each.name)) for key, each in self.presets.items()]
        self.fields["preset"] = forms.ChoiceField(label=_("Preset"), choices=choices)
        self.fields.update({option: _field(option) for option in OPTIONS})

        start = read_rules(rules) if isinstance(rules, dict) else rules
        if data is not None:
            preset = data.get(self.add_prefix("preset"), "party")
        elif start:
            preset = next((key for key, each in self.presets.items() if each.rules == start), nearest_preset(start))
        preset = preset if preset in self.presets else "party"
        self.initial = {"preset": preset, **(start or self.presets[preset].rules).as_json()}
        if data is not None:
            defaults = {"preset": preset, **self.presets[preset].rules.as_json()}
            self.data = {self.add_prefix(k): data.get(self.add_prefix(k), value) for k, value in defaults.items()}

    def groups(self) -> list[tuple[object, list[forms.BoundField]]]:
        return [(title, [self[option] for option in options]) for title, options in GROUPS]

    def rules(self) -> Rules:
        """The chosen rules, once the form is valid."""
        return read_rules({option: self.cleaned_data[option] for option in OPTIONS})

    def fits(self, seats: int) -> bool:
        """Whether the form is valid for a table of that many seats. If not, it has an error that says why."""
        if self.is_valid() and seats * self.cleaned_data["hand_size"] > MAX_DEALT:
            message = gettext("With %(seats)d seats, at most %(cards)d cards can be dealt to each.")
            self.add_error("hand_size", message % {"seats": seats, "cards": MAX_DEALT // seats})
        return self.is_valid()
