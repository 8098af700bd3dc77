from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from matches.errors import Refused


class RefusalPages(MiddlewareMixin):
    """Shows a refusal that a page didn't handle itself."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refused):
            return None
        context = {
            "status": str(exception.status),
            "heading": _("That didn't go through"),
            "message": exception.message,
        }
        return render(request, "notice.html", context, status=exception.status)
