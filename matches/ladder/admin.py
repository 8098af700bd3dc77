from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from matches.admin.staff import StaffAdmin
from matches.ladder.models import Season
from matches.ladder.services import seasons


class SeasonForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        if not self.instance.pk and (current := seasons.current()):
            raise forms.ValidationError(_("Close the season “%(name)s” first."), params={"name": current.name})


@admin.register(Season)
class SeasonAdmin(StaffAdmin):
    """Adding a season opens it."""

    form = SeasonForm
    list_display = ["name", "opened_at", "last_day", "closed_at"]
    readonly_fields = ["opened_at", "last_day", "closed_at"]
    actions = ["close"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Season, form: Any, change: bool) -> None:
        if change:
            obj.save(update_fields=["name"])
        else:
            obj.pk = seasons.open_season(obj.name).pk

    @admin.action(description=_("Close, and keep the final tables"), permissions=["change"])
    def close(self, request: HttpRequest, chosen: QuerySet[Season]) -> None:
        for season in chosen.filter(closed_at=None):
            seasons.close_season(season)
            self.log_change(request, season, "Closed.")
            messages.success(request, _("The season “%(name)s” is closed.") % {"name": season.name})
