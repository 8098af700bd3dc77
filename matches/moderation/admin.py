"""Staff manage players. Only a superuser manages staff, or does anything that would open another's account."""

from typing import Any, cast

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from matches.accounts.models import Invitation, Token, User
from matches.accounts.services import security
from matches.admin.staff import StaffAdmin
from matches.common import doorbell, links
from matches.moderation.models import Kind
from matches.moderation.services import record
from matches.privacy import services as privacy
from matches.service import access


def _show_link(request: HttpRequest, about: object, path: str) -> None:
    url = links.link(request, path)
    warning = render_to_string("site/link_warning.html", {"obstacle": links.obstacle(url)})
    messages.info(request, format_html("{}: <code>{}</code>{}", about, url, warning))


def _record(request: HttpRequest, user: User) -> None:
    """The user has just been suspended or let back in."""
    kind, reason = (Kind.REINSTATE, "") if user.is_active else (Kind.SUSPEND, user.suspension_reason)
    record.write(kind, cast(User, request.user), reason, player=user)


@admin.register(User)
class UserAdmin(StaffAdmin):
    list_display = ["username", "display_name", "is_active", "is_guest", "is_bot", "is_staff", "date_joined"]
    list_filter = ["is_active", "is_guest", "is_bot", "is_staff"]
    search_fields = ["username", "display_name", "email"]
    ordering = ["-date_joined"]
    filter_horizontal = ["groups"]
    actions = ["suspend", "reinstate", "make_reset_links"]
    POWERS = ["email", "is_staff", "is_superuser", "groups"]
    FACTS = ["is_guest", "date_joined", "last_login", "deleted_at"]
    fields = ["username", "display_name", "is_bot", "is_active", "suspension_reason", *POWERS, *FACTS]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        name = "username" if obj and obj.is_guest else "display_name"
        return [name, *self.FACTS, *([] if access.may_manage_staff(request.user) else self.POWERS)]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        if obj is None:
            return access.may_use_admin(request.user)
        return access.may_change_account(request.user, obj)

    def has_superuser_permission(self, request: HttpRequest) -> bool:
        return access.may_manage_staff(request.user)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return access.may_manage_staff(request.user)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Deleting anonymises, so nothing that refers to the user goes with them or stands in the way.
        return [str(user) for user in objs], {User._meta.verbose_name_plural: len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        privacy.delete_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            privacy.delete_account(user)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not change:
            obj.set_unusable_password()
        obj.save()
        doorbell.recheck(obj.pk)
        if change and "is_active" in form.changed_data:
            _record(request, obj)
        if not change:
            _show_link(request, _("They choose their password here"), security.reset_path(obj))

    def _within_reach(self, request: HttpRequest, users: QuerySet[User]) -> list[User]:
        allowed = [user for user in users if user != request.user and self.has_change_permission(request, user)]
        if len(allowed) < len(users):
            messages.warning(request, _("Your own account, and any that you may not change, were left as they were."))
        return allowed

    @admin.action(description=_("Suspend"), permissions=["change"])
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in self._within_reach(request, users):
            security.suspend(user, user.suspension_reason)
            self.log_change(request, user, "Suspended.")
            _record(request, user)

    @admin.action(description=_("Lift the suspension"), permissions=["change"])
    def reinstate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in self._within_reach(request, users):
            security.reinstate(user)
            self.log_change(request, user, "Reinstated.")
            _record(request, user)

    @admin.action(description=_("Make a one-time link to reset the password"), permissions=["superuser"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.filter(is_guest=False, deleted_at=None):
            _show_link(request, user.username, security.reset_path(user))
            self.log_change(request, user, "Made a reset link.")


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "user", "created_at", "used_at"]
    search_fields = ["user__username", "name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Token) -> None:
        security.revoke(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Token]) -> None:
        for token in queryset:
            security.revoke(token)


@admin.register(Invitation)
class InvitationAdmin(StaffAdmin):
    list_display = ["__str__", "uses_left", "expires_at"]
    readonly_fields = ["code"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return access.may_use_admin(request.user)

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        obj.save()
        _show_link(request, _("Send this link"), obj.get_absolute_url())
