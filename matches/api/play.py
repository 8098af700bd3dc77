"""Routes for following a match and moving in it."""

from contextlib import suppress
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from engine import fields
from matches import store
from matches.api import schema
from matches.api.serializers import AcceptedSerializer, EventList, MatchSerializer, StepList
from matches.common import limits, server_time
from matches.common.errors import Refused
from matches.models import Status
from matches.service import access, incoming, lobby, play, refusals, roster
from matches.service.access import Viewer
from matches.store.statements import LATEST

EVENTS_A_PAGE = 500
SHARE = OpenApiParameter("share", description="The key in a private match's shared link.")
SEAT = OpenApiParameter("seat", description="A seat's number, `spectator` or `all`. Until the end, only your own.")


def _viewer(request: Request, match_id: str) -> Viewer:
    query = request.query_params
    return access.viewer_of(request.user, match_id, query.get("share", ""), query.get("invite", ""))


def _number(request: Request, name: str, default: int, high: int) -> int:
    text = request.query_params.get(name, str(default))
    return fields.number(int(text) if text.isascii() and text.isdigit() and len(text) < 12 else None, name, 0, high)


def describe(request: Request, viewer: Viewer) -> dict[str, Any]:
    match = viewer.match
    perspective = viewer.looking_as(request.query_params.get("seat"))
    seq = _number(request, "at", match.head, match.head)
    body = {
        "match": match,
        "seq": seq,
        "view": access.view(store.state_at(match.id, seq), perspective) if seq else None,
        "now": server_time.now(),
        "table": roster.describe(match, request.user),
    }
    if viewer.seat is not None and not match.head:
        body["invite"] = match.invite_key
    if match.over:
        body["secret"] = match.secret
    return MatchSerializer(body).data


class MatchState(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("at", int, description="An earlier sequence number."), SEAT, SHARE],
        responses={200: MatchSerializer},
    )
    def get(self, request: Request, match_id: str) -> Response:
        """The match as you may see it. `view` is null until the first deal, and `secret` comes once it is over."""
        viewer = _viewer(request, match_id)
        roster.mark_present(viewer)
        if viewer.seat is not None and viewer.match.status == Status.OPEN:
            lobby.keep_open(viewer.match)
        return Response(describe(request, viewer))


class Commands(APIView):
    @extend_schema(request={"application/json": schema.COMMAND}, responses={200: AcceptedSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """Make a move. The answer comes once it is committed. Sending the same `id` again gets the same answer."""
        who = request.user.pk
        limits.spend("command", who)
        viewer = _viewer(request, match_id)
        limits.spend("refusal", (who, match_id), 0)
        try:
            command, command_id = incoming.command_from(request.data, viewer.seat)
            if not viewer.match.head:
                raise refusals.by_the_rules(play.NEVER_STARTED if viewer.match.over else play.NOT_STARTED)
            roster.mark_present(viewer)
            return Response(AcceptedSerializer({"seq": play.submit_blocking(match_id, command, command_id)}).data)
        except Refused:
            with suppress(Refused):
                limits.spend("refusal", (who, match_id))
            raise


class Events(APIView):
    @extend_schema(parameters=[OpenApiParameter("after", int), SEAT, SHARE], responses={200: StepList})
    def get(self, request: Request, match_id: str) -> Response:
        """What happened after a sequence number, as you may see it."""
        viewer = _viewer(request, match_id)
        perspective = viewer.looking_as(request.query_params.get("seat"))
        after = _number(request, "after", 0, LATEST)
        until = min(viewer.match.head, after + EVENTS_A_PAGE)
        rows = store.rows(match_id, after, until)
        steps = [{"seq": row.seq, "at": row.at, "events": access.events(row.events, perspective)} for row in rows]
        more = until < viewer.match.head
        following = replace_query_param(request.build_absolute_uri(), "after", until) if more else None
        return Response(StepList({"results": steps, "next": following}).data)


class Rounds(APIView):
    @extend_schema(parameters=[SHARE], responses={200: EventList})
    def get(self, request: Request, match_id: str) -> Response:
        """The score sheet: the `round_ended` event of every round so far."""
        endings = store.round_endings(_viewer(request, match_id).match.id)
        return Response(EventList({"results": access.events(endings, None), "next": None}).data)
