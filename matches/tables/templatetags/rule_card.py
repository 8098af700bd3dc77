"""`{% load rule_card %}`. Each tag takes a `Rules`, or the dictionary that a match stores."""

from typing import Any

from django import template
from django.utils.translation import gettext as _

from engine.rules import Rules, read_rules
from matches.service.club_rules import default_rules
from matches.tables import rule_card as card
from matches.tables.options.amounts import duration

register = template.Library()
register.filter(duration)


def _read(rules: Rules | dict[str, Any]) -> Rules:
    return rules if isinstance(rules, Rules) else read_rules(rules)


@register.simple_tag
def rules_name(rules: Rules | dict[str, Any]) -> str:
    read = _read(rules)
    if not card.named_after(read) and read.without_clock() == default_rules().without_clock():
        return _("Club rules")
    return card.rules_name(read)


@register.inclusion_tag("tables/rule_card.html")
def rule_card(
    rules: Rules | dict[str, Any], hints: bool | None = None, untimed: bool = False, real_cards: bool = False
) -> dict[str, Any]:
    read = _read(rules)
    based_on = None if card.named_after(read) else card.PRESET_NAMES[card.nearest_preset(read)]
    return {"lines": card.lines(read, hints, untimed, real_cards), "based_on": based_on}
