"""The admin lists tournaments, and leads to the organiser's own pages for everything else."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from matches.admin.staff import StaffAdmin
from matches.service import access
from matches.tournaments.models import Series, Stage, Tournament


@admin.register(Tournament)
class TournamentAdmin(StaffAdmin):
    list_display = ("name", "starts_at", "format", "stage")
    list_filter = ("stage", "format")
    search_fields = ("name",)
    ordering = ("-starts_at",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return access.may_create_tournaments(request.user)

    def has_delete_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return super().has_delete_permission(request, obj) and (obj is None or obj.stage == Stage.UPCOMING)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("tournaments:new")

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        tournament = self.get_object(request, object_id)
        return redirect("tournaments:organise", tournament.pk) if tournament else redirect("tournaments:list")


@admin.register(Series)
class SeriesAdmin(StaffAdmin):
    """For deleting one. Its tournaments stay."""

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("tournaments:new_series")

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        series = self.get_object(request, object_id)
        return redirect("tournaments:series_settings", series.pk) if series else redirect("tournaments:list")
