"""One table's slip, as it is typed at the desk."""

import unicodedata
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from matches.tournaments.formats.slips import places_by
from matches.tournaments.models import Tournament
from matches.tournaments.services.board import ShownPlayer, ShownTable
from matches.tournaments.services.orders import MAX_CARDS

NO_SHOW = "x"


class Score(forms.IntegerField):
    """A number, or a cross or a dash for someone who didn't come."""

    widget = forms.TextInput

    def clean(self, value: Any) -> int | None:
        typed = unicodedata.normalize("NFKC", value or "").strip().lower().replace("\N{MINUS SIGN}", "-")
        return None if typed in (NO_SHOW, "-", "\N{MULTIPLICATION SIGN}") else int(super().clean(typed))


class SlipForm(forms.Form):
    def __init__(self, data: Any, tournament: Tournament, card: ShownTable) -> None:
        super().__init__(data)
        self.card, self.scoring = card, tournament.rules["scoring"]
        seats = {sitting.entrant_id: sitting.seat for sitting in card.table.sittings.all()}
        self.chairs = sorted(card.chairs, key=lambda chair: seats[chair.entrant.pk])
        self.places: list[int | None] = []
        self.cards: list[int] = []
        for side, chair in enumerate(self.chairs):
            name = {"name": chair.entrant.side_name}
            played = chair.line.cards if chair.line and chair.line.kind == "played" else None
            self.fields[f"score{side}"] = score = Score(
                min_value=-MAX_CARDS, max_value=MAX_CARDS, initial=NO_SHOW if chair.absence else played
            )
            score.error_messages["invalid"] = _("Type a whole number, or x for a no-show.")
            score.widget.attrs |= {"aria-label": _("Card points of %(name)s") % name, "autofocus": not side}
            self.fields[f"place{side}"] = place = forms.IntegerField(
                min_value=1, max_value=len(self.chairs), required=False
            )
            place.widget.attrs["aria-label"] = _("Place of %(name)s") % name

    def rows(self) -> Iterator[tuple[ShownPlayer, forms.BoundField, forms.BoundField]]:
        return ((chair, self[f"score{side}"], self[f"place{side}"]) for side, chair in enumerate(self.chairs))

    def clean(self) -> None:
        if self.errors:
            return
        sides = range(len(self.chairs))
        totals = [self.cleaned_data[f"score{side}"] for side in sides]
        if self.scoring in ("penalty", "elimination"):  # Nobody writes the minus sign on paper.
            totals = [total and -abs(total) for total in totals]
        typed = [self.cleaned_data[f"place{side}"] if totals[side] is not None else None for side in sides]
        by_hand = any(typed) or self.scoring == "elimination"
        if by_hand and typed.count(None) > totals.count(None):
            if self.scoring == "elimination":
                raise forms.ValidationError(_("Totals don't say who lasted longest. Give everyone their place."))
            raise forms.ValidationError(_("Give everyone a place, or nobody. Left empty, places go by the totals."))
        self.places, self.cards = typed if by_hand else places_by(totals), [total or 0 for total in totals]

    def summary(self) -> str:
        rows = sorted(zip(self.places, self.cards, self.chairs, strict=True), key=lambda row: row[0] or 99)
        return " · ".join(
            f"{place}. {chair.entrant.side_name} ({cards})" if place else f"{chair.entrant.side_name}: {_('No-show')}"
            for place, cards, chair in rows
        )
