"""Routes for getting a game."""

from typing import Any

from django.db.models import Prefetch
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from engine import Malformed, fields, read_rules
from engine.rules import MAX_SEATS, MIN_SEATS
from matches.accounts.models import User
from matches.api import schema
from matches.api.paging import Pagination
from matches.api.play import describe
from matches.api.serializers import MatchList, MatchSerializer
from matches.built_in_bots import BOT_NAMES
from matches.models import LIVE, Match, Seat, Status
from matches.service import access, lobby

JSON = "application/json"


def player(request: Request) -> User:
    assert isinstance(request.user, User)  # The default permission lets nobody else write.
    return request.user


def _text(body: dict[str, Any], name: str) -> str:
    if not isinstance(value := body.get(name, ""), str):
        raise Malformed(name, "bad_value", '"..."')
    return value


class Matches(APIView):
    @extend_schema(
        operation_id="matches_list",
        parameters=[
            OpenApiParameter("status", enum=Status.values),
            OpenApiParameter("mine", bool),
            OpenApiParameter("page", int),
        ],
        responses={200: MatchList},
    )
    def get(self, request: Request) -> Response:
        """Public matches or, with `mine=true`, your own, newest first. With no `status`, those that aren't over."""
        status = request.query_params.get("status")
        found = Match.objects.filter(status__in=[fields.word(status, "status", Status.values)] if status else LIVE)
        if not status or status in LIVE:
            found = found.filter(ended_at=None)
        if fields.word(request.query_params.get("mine", "false"), "mine", ("true", "false")) == "true":
            found = found.filter(seats__user=request.user.pk or 0)
        else:
            found = found.filter(public=True).exclude(status=Status.OPEN, rematch_of__isnull=False)
        found = found.order_by("-created_at").prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))
        pages = Pagination()
        page = pages.paginate_queryset(found, request)
        return Response(MatchList({"results": page, "next": pages.get_next_link()}).data)

    @extend_schema(request={JSON: schema.NEW_MATCH}, responses={201: MatchSerializer})
    def post(self, request: Request) -> Response:
        """Open a table and take its first seat. It starts when its last seat is taken or, with `hold`, when you say."""
        body = fields.record(request.data, "body", schema.NEW_MATCH["properties"])
        if "seats" not in body:
            raise Malformed("seats", "missing")
        seats = fields.number(body["seats"], "seats", MIN_SEATS, MAX_SEATS)
        if not isinstance(bots := body.get("bots", []), list):
            raise Malformed("bots", "bad_value", "[...]")
        match = lobby.create(
            player(request),
            seats,
            read_rules(body.get("rules", {}), seats),
            bots=[fields.word(bot, "bots", BOT_NAMES) for bot in bots],
            public=fields.flag(body.get("public", True), "public"),
            hints=fields.flag(body.get("hints", True), "hints"),
            rated=fields.flag(body.get("rated", False), "rated"),
            hold=fields.flag(body.get("hold", False), "hold"),
            entropy=_text(body, "entropy"),
        )
        return Response(describe(request, access.Viewer(match, 0)), 201)


class Join(APIView):
    @extend_schema(request={JSON: schema.JOIN}, responses={200: MatchSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """Take a free seat. A private table needs its `invite`. Joining twice changes nothing."""
        body = fields.record(request.data, "body", schema.JOIN["properties"])
        invite = _text(body, "invite")
        match = access.viewer_of(request.user, match_id, invite=invite).match
        lobby.join(match, player(request), invite, entropy=_text(body, "entropy"))
        return Response(describe(request, access.viewer_of(request.user, match_id)))


class Leave(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, match_id: str) -> Response:
        """Get up from an open table, or resign from a match in play."""
        lobby.leave(access.viewer_of(request.user, match_id).match, player(request))
        return Response(status=204)


class Entropy(APIView):
    @extend_schema(request={JSON: schema.record({"entropy": schema.ENTROPY})}, responses={204: None})
    def post(self, request: Request, match_id: str) -> Response:
        """Add randomness of your own to the shuffles, after seeing `commitment` and before the first deal."""
        body = fields.record(request.data, "body", ["entropy"])
        lobby.add_entropy(access.viewer_of(request.user, match_id).match, player(request), _text(body, "entropy"))
        return Response(status=204)
