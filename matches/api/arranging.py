"""Routes for changing a table before its deal."""

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from engine import Malformed, fields, read_rules
from engine.rules import MAX_SEATS, MIN_SEATS
from matches.api import schema
from matches.api.play import describe
from matches.api.serializers import MatchSerializer
from matches.api.tables import JSON, player
from matches.built_in_bots import BOT_NAMES
from matches.service import access, arranging, lobby

_SEAT = schema.between(0, MAX_SEATS - 1)
_CHANGE = schema.record(
    {}, {name: schema.NEW_MATCH["properties"][name] for name in ("seats", "rules", "rated", "public", "hints", "hold")}
)
_MOVE = schema.record({"to": _SEAT}, {"from": _SEAT})
_START = schema.record({}, {"fill": schema.one_of(BOT_NAMES)})


def _as_it_is_now(request: Request, match_id: str) -> Response:
    return Response(describe(request, access.viewer_of(request.user, match_id)))


class Table(APIView):
    @extend_schema(request={JSON: _CHANGE}, responses={200: MatchSerializer})
    def patch(self, request: Request, match_id: str) -> Response:
        """The host changes `public` at any time before the deal, and the rest while nobody else is seated."""
        match, host = access.viewer_of(request.user, match_id).match, player(request)
        body = fields.record(request.data, "body", _CHANGE["properties"])
        with transaction.atomic():
            lobby.lock_open(match, host)
            if "public" in body:
                arranging.set_public(match, host, fields.flag(body["public"], "public"))
            if body.keys() - {"public"}:
                size = fields.number(body.get("seats", match.size), "seats", MIN_SEATS, MAX_SEATS)
                kept = {"hints": match.hints, "rated": match.rated, "hold": match.on_hold}
                flags = {name: fields.flag(body.get(name, value), name) for name, value in kept.items()}
                arranging.change_rules(match, host, size, read_rules(body.get("rules", match.rules), size), **flags)
        return _as_it_is_now(request, match_id)


class ChangeSeat(APIView):
    @extend_schema(request={JSON: _MOVE}, responses={200: MatchSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """Move to a free seat or swap with a bot. The host can swap any two seats."""
        match = access.viewer_of(request.user, match_id).match
        body = fields.record(request.data, "body", _MOVE["properties"])
        if "to" not in body:
            raise Malformed("to", "missing")
        numbers = {name: fields.number(value, name, 0, MAX_SEATS - 1) for name, value in body.items()}
        arranging.change_seat(match, player(request), numbers["to"], numbers.get("from"))
        return _as_it_is_now(request, match_id)


class Shuffle(APIView):
    @extend_schema(request=None, responses={200: MatchSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """The host gives everyone a random seat, and so random partners."""
        arranging.shuffle(access.viewer_of(request.user, match_id).match, player(request))
        return _as_it_is_now(request, match_id)


class Start(APIView):
    @extend_schema(request={JSON: _START}, responses={200: MatchSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """The host starts with those present or, with `fill`, with that bot in each free seat."""
        match = access.viewer_of(request.user, match_id).match
        body = fields.record(request.data, "body", _START["properties"])
        if "fill" in body:
            arranging.fill_and_start(match, player(request), fields.word(body["fill"], "fill", BOT_NAMES))
        else:
            lobby.start(match, player(request))
        return _as_it_is_now(request, match_id)
