"""The scorepads' routes."""

from dataclasses import asdict, dataclass
from typing import Any, cast

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from engine import Malformed, fields, read_rules
from engine.cards import CARDS
from engine.rules import MAX_SEATS, MIN_SEATS
from matches.accounts.models import User
from matches.api import schema
from matches.api.paging import Pagination
from matches.scorepads import adding
from matches.scorepads.models import PadSeat, PadStatus, Reason, Scorepad
from matches.scorepads.services import agreeing, listing, log, opening, roles, scoring
from matches.scorepads.sheet import Round, Sheet
from matches.service.incoming import ID_LENGTH

JSON = "application/json"
LARGEST = 2**31 - 1


@dataclass(frozen=True)
class Summary:
    id: str
    status: str
    seq: int
    players: list[dict[str, object]]
    rules: dict[str, Any]
    totals: list[int]
    places: list[int] | None
    ladder: str | None
    disputed: bool
    void: bool


ORDERS = ("undo", "end", "play_on", "abandon", "uphold", "void")
SEAT, SEATS = schema.between(0, MAX_SEATS - 1), schema.many(schema.NUMBER)
ROUND_NUMBER = schema.between(1, scoring.MOST_ROUNDS + 1)
HANDS = schema.many(
    {"oneOf": [schema.maybe(schema.between(0, adding.DECK_POINTS)), schema.many(schema.one_of(sorted(CARDS)))]}
)
PLAYER = schema.record({"seat": SEAT, "name": schema.TEXT, "username": schema.maybe(schema.TEXT)})
SUMMARY = schema.of(Summary, status=schema.one_of(PadStatus.values), players=schema.many(PLAYER), rules=schema.RULES)
SHEET = schema.record(
    SUMMARY["properties"]
    | {"rounds": schema.many(schema.of(Round, hands=HANDS)), "dealer": schema.maybe(SEAT), "counts": schema.FLAG}
    | {"joined": SEATS, "confirmed": SEATS},
    {"share": schema.TEXT},
)
NAMED = [schema.TEXT, schema.record({"name": schema.TEXT}), schema.record({"person": schema.NUMBER})]
NEW_SHEET = schema.record(
    {"players": schema.many({"oneOf": NAMED}) | {"minItems": MIN_SEATS, "maxItems": MAX_SEATS}},
    {"rules": schema.RULES, "rated": schema.FLAG},
)
ENTRY = {"id": schema.TEXT | {"minLength": 1, "maxLength": ID_LENGTH}, "winner": SEAT, "hands": HANDS}
REASON = {"reason": schema.TEXT | {"minLength": 1, "maxLength": Reason.LENGTH}}
SEEN = {"seen": schema.NUMBER}
NEW_ROUND = schema.record(ENTRY, {"round": ROUND_NUMBER})
CORRECTION = schema.record(ENTRY | {"round": ROUND_NUMBER}, SEEN)
CONFIRMATION, DISPUTE = schema.record({}, SEEN), schema.record(REASON)
ORDER = schema.record({"type": schema.one_of(ORDERS)}, SEEN | REASON)


def _summary(pad: Scorepad, seats: list[PadSeat], totals: list[int], places: list[int] | None) -> dict[str, Any]:
    players: list[dict[str, object]] = [
        {"seat": seat.number, "name": seat.name, "username": user.username if user and user.has_profile else None}
        for seat in seats
        for user in [seat.user]
    ]
    is_void = pad.voided_at is not None
    return asdict(
        Summary(
            pad.id, pad.status, pad.head, players, pad.rules, totals, places, pad.ladder or None, pad.disputed, is_void
        )
    )


def _listed(pad: Scorepad) -> dict[str, Any]:
    seats = sorted(pad.seats.all(), key=lambda seat: seat.number)
    places = [seat.place for seat in seats if seat.place]
    return _summary(pad, seats, [seat.total for seat in seats], places or None)


def _answer(role: roles.Role, sheet: Sheet, status: int = 200) -> Response:
    """All that a row can change is taken from the sheet, which may be newer than the scorepad's own row."""
    body = _summary(role.pad, role.seats, sheet.totals, sheet.places) | {
        "status": sheet.status,
        "seq": sheet.seq,
        "disputed": bool(sheet.disputing),
        "void": sheet.voided_at is not None,
        "rounds": sheet.rounds,
        "dealer": sheet.dealer if sheet.status == PadStatus.RUNNING else None,
        "counts": bool(sheet.counted_at and not sheet.voided_at),
        "joined": sorted(sheet.joined),
        "confirmed": sorted(sheet.confirmed),
    }
    return Response(body | ({"share": role.pad.share_key} if role.may_write else {}), status)


def _body(request: Request, shape: schema.Shape) -> dict[str, Any]:
    body = fields.record(request.data, "body", shape["properties"])
    for name in shape.get("required", ()):
        if name not in body:
            raise Malformed(name, "missing")
    return body


def _text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise Malformed(name, "bad_value", '"..."')
    return value


def _seen(body: dict[str, Any]) -> int | None:
    return None if body.get("seen") is None else fields.number(body["seen"], "seen", 0, LARGEST)


def _player(given: object) -> opening.Player:
    if isinstance(given, str):
        return opening.member(given)
    if not (isinstance(given, dict) and list(given) in (["name"], ["person"])):
        raise Malformed("players", "bad_value", 'USERNAME | {"name": "..."} | {"person": ID}')
    if "name" in given:
        return opening.typed(_text(given["name"], "name"))
    return opening.from_roster(fields.number(given["person"], "person", 1, LARGEST))


def _entry(body: dict[str, Any], seats: int) -> dict[str, Any]:
    if not (isinstance(id := body["id"], str) and 0 < len(id) <= ID_LENGTH and id.isprintable()):
        raise Malformed("id", "bad_value", f'"..." (1..{ID_LENGTH})')
    winner = fields.number(body["winner"], "winner", 0, seats - 1)
    return {"command_id": id, "winner": winner, "hands": adding.read_hands(body["hands"], seats)}


class Scorepads(APIView):
    @extend_schema(
        operation_id="scorepads_list",
        parameters=[OpenApiParameter("player", str), OpenApiParameter("page", int)],
        responses={200: schema.record({"results": schema.many(SUMMARY), "next": schema.maybe(schema.TEXT)})},
    )
    def get(self, request: Request) -> Response:
        """Your own scorepads or, with `player`, a member's finished ones, newest first."""
        found: QuerySet[Scorepad] = Scorepad.objects.none()
        if "player" in request.query_params:
            player = User.objects.named(request.query_params["player"]).filter(is_guest=False, deleted_at=None)
            found = Scorepad.objects.filter(seats__user__in=player, status=PadStatus.FINISHED).order_by("-ended_at")
        elif isinstance(request.user, User):
            found = listing.own(request.user)
        pages = Pagination()
        page = pages.paginate_queryset(listing.with_players(found), request) or []
        return pages.get_paginated_response([_listed(pad) for pad in page])

    @extend_schema(request={JSON: NEW_SHEET}, responses={201: SHEET})
    def post(self, request: Request) -> Response:
        """Open a scorepad for a game with real cards. The players are in seat order, and you need not be one."""
        body = _body(request, NEW_SHEET)
        if not (isinstance(given := body["players"], list) and MIN_SEATS <= len(given) <= MAX_SEATS):
            raise Malformed("players", "bad_value", f"[...] ({MIN_SEATS}..{MAX_SEATS})")
        rules, rated = read_rules(body.get("rules", {}), len(given)), fields.flag(body.get("rated", False), "rated")
        pad = opening.open_sheet(cast(User, request.user), [_player(each) for each in given], rules, rated=rated)
        return _answer(roles.find(request.user, pad.id), log.read(pad), 201)


class OneScorepad(APIView):
    @extend_schema(parameters=[OpenApiParameter("share", str)], responses={200: SHEET})
    def get(self, request: Request, pad_id: str) -> Response:
        """A scorepad, with its rounds and totals."""
        role = roles.find(request.user, pad_id, request.query_params.get("share", ""))
        return _answer(role, log.read(role.pad))


class Rounds(APIView):
    @extend_schema(request={JSON: NEW_ROUND}, responses={200: SHEET})
    def post(self, request: Request, pad_id: str) -> Response:
        """Enter a round. `hands` has one for each seat, and the winner's is 0 or empty."""
        role, body = roles.find(request.user, pad_id), _body(request, NEW_ROUND)
        number = None if body.get("round") is None else fields.number(body["round"], "round", 0, LARGEST)
        return _answer(role, scoring.add_round(role, number=number, **_entry(body, len(role.seats))))


class Corrections(APIView):
    @extend_schema(request={JSON: CORRECTION}, responses={200: SHEET})
    def post(self, request: Request, pad_id: str) -> Response:
        """Enter a round again. Every confirmation lapses."""
        role, body = roles.find(request.user, pad_id), _body(request, CORRECTION)
        number, entry = fields.number(body["round"], "round", 1, LARGEST), _entry(body, len(role.seats))
        return _answer(role, scoring.correct(role, number=number, seen=_seen(body), **entry))


class Join(APIView):
    @extend_schema(request=None, responses={200: SHEET}, operation_id="scorepads_join")
    def post(self, request: Request, pad_id: str) -> Response:
        """Agree to be rated on a game that is in play."""
        role = roles.find(request.user, pad_id)
        return _answer(role, agreeing.join(role))


class Confirm(APIView):
    @extend_schema(request={JSON: CONFIRMATION}, responses={200: SHEET})
    def post(self, request: Request, pad_id: str) -> Response:
        """Agree with the score of a game that somebody else entered."""
        role = roles.find(request.user, pad_id)
        return _answer(role, agreeing.confirm(role, _seen(_body(request, CONFIRMATION))))


class Dispute(APIView):
    @extend_schema(request={JSON: DISPUTE}, responses={200: SHEET})
    def post(self, request: Request, pad_id: str) -> Response:
        """Ask staff to decide on the score of your game."""
        role = roles.find(request.user, pad_id)
        return _answer(role, agreeing.dispute(role, _text(_body(request, DISPUTE)["reason"], "reason")))


class Orders(APIView):
    @extend_schema(request={JSON: ORDER}, responses={200: SHEET})
    def post(self, request: Request, pad_id: str) -> Response:
        """Undo a round, stop a game or decide on it. `undo` needs `seen`; `uphold` and `void` need `reason`."""
        role, body = roles.find(request.user, pad_id), _body(request, ORDER)
        order, seen = fields.word(body["type"], "type", ORDERS), _seen(body)
        if order in scoring.STOPS:
            return _answer(role, scoring.STOPS[order](role))
        if order != "undo":
            reason = _text(body.get("reason", ""), "reason")
            return _answer(role, agreeing.decide(role, reason, stands=order == "uphold", seen=seen))
        if seen is None:
            raise Malformed("seen", "missing")
        return _answer(role, scoring.undo(role, seen))
