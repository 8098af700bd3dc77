"""Every error of the API as `{code, message}`."""

from collections.abc import Iterator
from typing import Any

from django.core import exceptions as django_errors
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error
from rest_framework.views import exception_handler

from engine import Malformed
from matches.common.errors import Refused
from matches.service import refusals

CODES = {400: "invalid", 401: "unauthorized", 403: "forbidden", 404: "not_found", 429: "rate_limited"}


def answer(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Malformed):
        error = refusals.malformed(error)
    if isinstance(error, django_errors.ValidationError):
        error = ValidationError(as_serializer_error(error))
    if isinstance(error, Refused):
        return Response(error.as_json(), error.status, headers=error.headers)
    response = exception_handler(error, context)
    if response is not None:
        code = CODES.get(response.status_code) or getattr(error, "default_code", "error")
        response.data = {"code": code, "message": " ".join(_sentences(response.data))}
    return response


def _sentences(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            named = isinstance(name, str) and name not in ("detail", "non_field_errors", "__all__")
            yield from _sentences(inner, name if named else field)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    message = _("There is no such route. Every route ends with a slash.")
    return JsonResponse({"code": "not_found", "message": message}, status=404)
