from typing import Any

from django.contrib import admin
from django.http import HttpRequest


class StaffAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Open to all staff: a club should not have to set up Django's permissions to run itself."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff
