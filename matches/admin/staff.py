from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from matches.service import access


class StaffAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Pages that are open to everyone who may use the admin."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return access.may_use_admin(request.user)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return access.may_use_admin(request.user)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return access.may_use_admin(request.user)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return access.may_use_admin(request.user)
