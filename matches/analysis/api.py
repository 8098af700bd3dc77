"""A seat's analysis, for programs. Pages start the work here too."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from engine.analysis import shapes
from matches.analysis.services import analyses
from matches.api import schema
from matches.api.play import SHARE
from matches.common.errors import Refused
from matches.replays.services import rates, recordings

ASK_AGAIN_SECONDS = 2

_MOVE = schema.record({**schema.MOVE["properties"], "type": schema.TEXT}) | {"required": ["type"]}
_REASON = schema.of(shapes.Reason, facts={"type": "object", "additionalProperties": True})
_DECISIONS = schema.many(
    schema.of(
        shapes.Decision,
        played=_MOVE,
        best=_MOVE,
        reason=schema.maybe(_REASON),
        options=schema.many(schema.of(shapes.Option, move=_MOVE)),
    )
)
ANALYSIS = schema.of(shapes.Analysis, decisions=_DECISIONS, reflexes=_DECISIONS, costliest=_DECISIONS)
WAITING = schema.record({"status": schema.one_of(["waiting", "working"]), "percent": schema.between(0, 99)})
SEAT = OpenApiParameter("seat", int, description="By default, your own.")


class Analysis(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(parameters=[SEAT, SHARE], responses={200: ANALYSIS, 202: WAITING})
    def get(self, request: Request, **key: str) -> Response:
        """A seat's winning chances and what its choices cost, once the match is over.

        The first request starts the work, and the answer is 202 until that is done.
        """
        return _answer(request, key, retry=False)

    @extend_schema(parameters=[SEAT, SHARE], request=None, responses={200: ANALYSIS, 202: WAITING})
    def post(self, request: Request, **key: str) -> Response:
        """The same, but work that has just failed starts again at once."""
        return _answer(request, key, retry=True)


def _answer(request: Request, key: dict[str, str], retry: bool) -> Response:
    recording = recordings.find(request.user, request.query_params.get("share", ""), **key)
    rates.spend("review", request)
    subject = analyses.subject_of(recording)
    seat = recording.viewer.looking_as(request.query_params.get("seat"))
    if not isinstance(seat, int):
        message = _("“seat” must be a seat's number, from 0 to %(last)d.") % {"last": subject.seats - 1}
        raise Refused("invalid", message, 400)
    progress = analyses.ask(subject, rates.sender(request), retry=retry)
    result: Any = None if progress else subject.current().filter(number=seat).values_list("result", flat=True).first()
    if result:
        return Response(result)
    status = "working" if progress and progress.is_begun else "waiting"
    body = {"status": status, "percent": progress.percent if progress else 0}
    return Response(body, 202, headers={"Retry-After": str(ASK_AGAIN_SECONDS)})
