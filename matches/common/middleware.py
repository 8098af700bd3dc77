from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from matches.common.errors import Refused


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
        page = render_to_string("notice.html", context, request)
        return HttpResponse(page, status=exception.status, headers=exception.headers)
