"""A form for a preset and every option, which any page that sets up matches can embed."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.rules import MAX_DEALT, MIN_SEATS, OPTIONS, PRESETS, Rules, read_rules
from matches.accounts.models import User
from matches.service import ladders
from matches.service.club_rules import default_rules
from matches.tables.models import SavedPreset
from matches.tables.options import DECLARED, Group
from matches.tables.rule_card import PRESET_NAMES, nearest_preset

BLURBS = {
    "party": _("Fast and loud: jump in, play twins together, stack +2s and +4s."),
    "classic": _("As in the box: one card a turn, and a +4 can be challenged."),
}
LADDER_BLURB = _("A ladder of the club's own: these rules can be rated.")
GONE = _("That preset is no longer offered. Check the rules, and send the form again.")


@dataclass(frozen=True)
class Preset:
    name: object
    blurb: object
    rules: Rules
    is_club_ladder: bool = False

    @property
    def json(self) -> str:
        return json.dumps(self.rules.as_json())


class RulesForm(forms.Form):
    """`{{ form }}` draws it. An option that is not sent takes the chosen preset's value.

    `user` adds the club's ladders and their saved presets. An unbound form starts from `rules`, or the club's.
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
        usual = default_rules()
        if usual not in PRESETS.values():
            self.presets = {"club": Preset(_("Club rules"), _("How this club usually plays."), usual), **self.presets}
        if user is not None:
            for ladder in ladders.offered():
                self.presets.setdefault(ladder.id, Preset(ladder.name, LADDER_BLURB, ladder.rules, is_club_ladder=True))
        if isinstance(user, User):
            for saved in SavedPreset.objects.filter(user=user):
                self.presets[saved.key] = Preset(saved.name, _("Saved by you"), read_rules(saved.rules))
        choices = [(key, str(each.name)) for key, each in self.presets.items()]
        self.fields["preset"] = forms.ChoiceField(
            label=_("Preset"), choices=choices, error_messages={"invalid_choice": GONE}
        )
        self.fields.update({option.name: option.form_field() for option in DECLARED})

        start = read_rules(rules) if isinstance(rules, dict) else rules
        if data is None and not (start or preset):
            start = usual
        if data is not None:
            preset = data.get(self.add_prefix("preset"), "party")
        elif start:
            preset = next((key for key, each in self.presets.items() if each.rules == start), nearest_preset(start))
        preset = preset if preset in self.presets else "party"
        self.initial = {"preset": preset, **(start or self.presets[preset].rules).as_json()}
        if data is not None:
            defaults = {"preset": preset, **self.presets[preset].rules.as_json()}
            self.data = {self.add_prefix(k): data.get(self.add_prefix(k), value) for k, value in defaults.items()}

    def main_fields(self) -> list[forms.BoundField]:
        return self._fields_in(Group.MAIN)

    def shortcuts(self) -> list[tuple[forms.BoundField, dict[int, str]]]:
        return [(self[option.name], values) for option in DECLARED if (values := option.shortcuts())]

    def groups(self) -> list[tuple[object, list[forms.BoundField]]]:
        return [(group.label, self._fields_in(group)) for group in Group if group != Group.MAIN]

    def _fields_in(self, group: Group) -> list[forms.BoundField]:
        return [self[option.name] for option in DECLARED if option.group == group]

    def rules(self) -> Rules:
        """The chosen rules, once the form is valid."""
        return read_rules({option: self.cleaned_data[option] for option in OPTIONS})

    def fits(self, seats: int) -> bool:
        """Whether the form is valid for a table of that many seats. If not, it has an error that says why."""
        if self.is_valid() and not self.rules().makes_teams_of(seats):
            message = gettext("%(seats)d seats don't make two or more whole teams of %(size)d.")
            self.add_error("team_size", message % {"seats": seats, "size": self.cleaned_data["team_size"]})
        if self.is_valid():
            self._check_deal(seats)
        return self.is_valid()

    def clean(self) -> None:
        if not self.errors:
            self._check_deal(MIN_SEATS * self.cleaned_data["team_size"])

    def _check_deal(self, seats: int) -> None:
        if seats * self.cleaned_data["hand_size"] > MAX_DEALT:
            message = gettext("With %(seats)d seats, at most %(cards)d cards can be dealt to each.")
            self.add_error("hand_size", message % {"seats": seats, "cards": MAX_DEALT // seats})
