"""One table's slip, as it is typed at the desk."""

import unicodedata
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from matches.scorepads.adding import DECK_POINTS
from matches.tournaments.formats.slips import places_by
from matches.tournaments.models import Format, Tournament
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
    """What looks wrong is asked about once: the page sends back `shown` and `doubted`, so saving again answers."""

    def __init__(self, data: Any, tournament: Tournament, card: ShownTable) -> None:
        # A round that is taken back is drawn afresh, with other players at a table of the same number.
        self.is_redrawn = bool(data) and data.get("drawn", str(card.table.pk)) != str(card.table.pk)
        super().__init__(data)
        self.card, self.scoring, self.target = card, tournament.rules["scoring"], tournament.rules["target"]
        self.one_round = tournament.format == Format.RACE or tournament.rules.get("rounds") == 1
        self.doubted = ""
        seats = {sitting.entrant_id: sitting.seat for sitting in card.table.sittings.all()}
        self.chairs = sorted(card.chairs, key=lambda chair: seats[chair.entrant.pk])
        self.places: list[int | None] = []
        self.cards: list[int] = []
        lines = [chair.line if chair.line and chair.line.kind == "played" else None for chair in self.chairs]
        totals = [line.cards if line else None for line in lines]
        places = [line.place if line else None for line in lines]
        self.standing = (places, [total or 0 for total in totals]) if any(lines) else None
        self.shown = str(self.standing)
        keeps_places = self.scoring == "elimination" or (places != places_by(totals) and not self.one_round)
        for side, chair in enumerate(self.chairs):
            name = {"name": chair.entrant.side_name}
            self.fields[f"score{side}"] = score = Score(
                min_value=-MAX_CARDS, max_value=MAX_CARDS, initial=NO_SHOW if chair.absence else totals[side]
            )
            score.error_messages["invalid"] = _("Type a whole number, or x for a no-show.")
            score.widget.attrs |= {"aria-label": _("Card points of %(name)s") % name, "autofocus": not side}
            self.fields[f"place{side}"] = place = forms.IntegerField(
                min_value=1, max_value=len(self.chairs), required=False, initial=places[side] if keeps_places else None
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
        if self.standing not in (None, (self.places, self.cards)) and self.data.get("shown", self.shown) != self.shown:
            assert self.standing
            message = _("This table's result has just come in: %(result)s. Save again to replace it.")
            raise forms.ValidationError(message % {"result": self.summary(*self.standing)})
        if doubt := self._doubt():
            self.doubted = str(self.cards)
            if self.data.get("doubted") != self.doubted:
                raise forms.ValidationError(_("%(doubt)s If the slip is right, save again.") % {"doubt": doubt})

    def _doubt(self) -> str:
        """Why no game by these rules ends on such totals."""
        most = DECK_POINTS + (0 if self.one_round else self.target - 1)
        if (largest := max(map(abs, self.cards))) > most:
            return _("%(points)d is more than this game can reach.") % {"points": largest}
        if self.scoring == "zero_sum" and sum(self.cards):
            return _("The totals should add up to 0, but come to %(points)d.") % {"points": sum(self.cards)}
        if self.scoring == "collect" and self.one_round and sum(map(bool, self.cards)) > 1:
            return _("In one round of cards, only whoever went out scores.")
        if self.scoring == "collect" and sum(total >= self.target for total in self.cards) > 1:
            return _("The game ends at %(target)d, so only one total can reach that.") % {"target": self.target}
        return ""

    def summary(self, places: list[int | None], cards: list[int]) -> str:
        rows = sorted(zip(places, cards, self.chairs, strict=True), key=lambda row: row[0] or 99)
        return " · ".join(
            f"{place}. {chair.entrant.side_name} ({total})" if place else f"{chair.entrant.side_name}: {_('No-show')}"
            for place, total, chair in rows
        )
