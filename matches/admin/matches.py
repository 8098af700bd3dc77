"""Matches in the Django admin. Organisers play too, so a running match shows no more here than to a spectator."""

import json
from typing import Any

from django.contrib import admin, messages
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from engine import Command
from matches import store
from matches.common.errors import Refused
from matches.models import Match, Origin, Seat
from matches.service import access, play

LOG_ROWS = 30


class ReadOnly:
    """What a match is comes from its log, so it changes only by commands."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return access.may_moderate(request.user)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return access.may_moderate(request.user)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Seats(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ["number", "user", "bot", "online_until", "place", "total", "rounds_won"]


@admin.register(Match)
class Matches(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["id", "players", "status", "origin", "ladder", "head", "public", "created_at", "fault"]
    list_filter = ["status", "origin", "public", ("fault", admin.EmptyFieldListFilter), "ladder"]
    search_fields = ["=id", "seats__user__username", "seats__user__display_name"]
    ordering = ["-created_at"]
    inlines = [Seats]
    actions = ["pause", "resume", "end", "put_back"]
    fields = readonly_fields = (
        "id",
        "status",
        "links",
        "origin",
        "host",
        "public",
        "ladder",
        "rules",
        "commitment",
        "created_at",
        "ended_at",
        "fault",
        "voided_at",
        "void_reason",
        "latest_rows",
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows a filter on any column, and `?secret__startswith=` would spell out the secret."""
        return lookup.partition("__")[0] in ("status", "origin", "public", "fault", "ladder")

    def has_manage_permission(self, request: HttpRequest) -> bool:
        return access.may_manage_matches(request.user)

    @admin.display(description=_("Players"))
    def players(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.seats.all())

    @admin.display(description=_("Pages"))
    def links(self, match: Match) -> str:
        links = [(match.get_absolute_url(), _("Table"))]
        if match.over and match.head:
            links.append((reverse("replays:match", args=[match.id]), _("Result and replay")))
        if match.over and match.ladder and not match.voided_at:
            links.append((reverse("ladder:void", args=[match.id]), _("Void this match")))
        return format_html_join(" · ", '<a href="{}">{}</a>', links)

    @admin.display(description=_("End of the log"))
    def latest_rows(self, match: Match) -> str:
        if not (match.public or match.over):
            return str(_("A private match's log is shown once it is over."))
        rows = store.rows(match.id, max(0, match.head - LOG_ROWS), match.head)
        lines = (
            (row.seq, row.actor, json.dumps(access.events(row.events, "all" if match.over else None))) for row in rows
        )
        cells = format_html_join("", "<tr><td>{}</td><td>{}</td><td><code>{}</code></td></tr>", lines)
        return format_html("<table>{}</table>", cells)

    @admin.action(description=_("Pause the selected matches"), permissions=["view"])
    def pause(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self._send(request, matches, "pause")

    @admin.action(description=_("Resume the selected matches"), permissions=["view"])
    def resume(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self._send(request, matches, "resume")

    @admin.action(description=_("End the selected matches on their totals"), permissions=["view"])
    def end(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self._send(request, matches, "end")

    @admin.action(description=_("Put back matches that were set aside"), permissions=["manage"])
    def put_back(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        for match in matches.exclude(fault=""):
            Match.objects.filter(id=match.id).update(fault="")
            self._done(request, match, "put back")

    def _send(self, request: HttpRequest, matches: QuerySet[Match], kind: str) -> None:
        for match in matches:
            try:
                if not (access.may_manage_matches(request.user) or access.may_stop_match(request.user, match)):
                    raise Refused("forbidden", _("Only staff who don't play in a match can pause or end it."), 403)
                if match.origin == Origin.TOURNAMENT:
                    raise Refused("not_now", _("Do this from the tournament's page, which records it."))
                play.submit_blocking(match.id, Command(kind))
            except Refused as refused:
                self.message_user(request, f"{match.id}: {refused.message}", messages.WARNING)
            else:
                self._done(request, match, kind)

    def _done(self, request: HttpRequest, match: Match, what: str) -> None:
        self.log_change(request, match, what)
        self.message_user(request, _("%(match)s: done.") % {"match": match.id})
