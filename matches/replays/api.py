"""History, replay, review and exports, for programs and for the viewer."""

from dataclasses import asdict
from typing import Any, cast

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from matches.accounts.models import User
from matches.api import schema
from matches.api.play import SEAT, SHARE
from matches.api.serializers import EventField, MoveField, RulesField, ViewField, listing
from matches.built_in_bots import BOT_NAMES
from matches.models import Seat
from matches.replays.services import (
    advice,
    branches,
    downloads,
    frames,
    history,
    rates,
    recordings,
    sharing,
    summary,
    uploads,
)
from matches.replays.services.recordings import MatchRecording, Recording

AFTER = OpenApiParameter("after", int, description="Begin after this sequence number.")
SENTENCES = OpenApiParameter("sentences", enum=["1"], description="Add each event's sentences.")


class FrameSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField()
    events = serializers.ListField(child=EventField())
    view = ViewField()
    sentences = serializers.ListField(child=serializers.ListField(child=serializers.CharField()), required=False)


class DifferenceSerializer(serializers.Serializer[advice.Difference]):
    seq = serializers.IntegerField()
    seat = serializers.IntegerField()
    played = MoveField()
    advised = MoveField(allow_null=True)


@extend_schema_field(schema.of(summary.Figures))
class FiguresField(serializers.Field[summary.Figures, Any, dict[str, Any], Any]):
    def to_representation(self, value: summary.Figures) -> dict[str, Any]:
        return asdict(value)


class MadeSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()


class ShareSerializer(serializers.Serializer[Any]):
    share = serializers.CharField()


FrameList = listing("Frame", FrameSerializer())
DifferenceList = listing("Difference", DifferenceSerializer())
FiguresList = listing("Figures", FiguresField())


class AfterQuery(serializers.Serializer[Any]):
    after = serializers.IntegerField(min_value=0, default=0)


class BranchSerializer(serializers.Serializer[Any]):
    at = serializers.IntegerField(help_text="The sequence number to play on from.")
    seat = serializers.IntegerField(help_text="The seat to take.")
    bot = serializers.ChoiceField(list(BOT_NAMES), default="strong", help_text="Plays every other seat.")


class PlacingSerializer(serializers.ModelSerializer[Seat]):
    seat = serializers.IntegerField(source="number")
    name = serializers.CharField()

    class Meta:
        model = Seat
        fields = ["seat", "name", "place", "total", "left"]


class PastMatchSerializer(serializers.ModelSerializer[Seat]):
    id = serializers.CharField(source="match.id")
    seat = serializers.IntegerField(source="number")
    status = serializers.CharField(source="match.status")
    origin = serializers.CharField(source="match.origin")
    ladder = serializers.CharField(source="match.ladder")
    rules = RulesField(source="match.rules")
    players = PlacingSerializer(source="match.seats", many=True)

    class Meta:
        model = Seat
        fields = ["id", "ended_at", "status", "origin", "ladder", "rules", "seat", "place", "total", "players"]


def _either(request: Request, **key: str) -> Recording:
    return recordings.find(request.user, request.query_params.get("share", ""), **key)


def _played(request: Request, match_id: str) -> MatchRecording:
    return recordings.of_match(request.user, match_id, request.query_params.get("share", ""))


def _after(request: Request) -> int:
    query = AfterQuery(data=request.query_params.dict())
    query.is_valid(raise_exception=True)
    return int(query.validated_data["after"])


def _page(request: Request, results: object, until: int, head: int) -> dict[str, object]:
    following = replace_query_param(request.build_absolute_uri(), "after", until) if until < head else None
    return {"results": results, "next": following}


@extend_schema(
    parameters=[
        OpenApiParameter("opponent", description="A player's or a built-in bot's name or, if none fits, part of one."),
        OpenApiParameter("rules", enum=["party", "classic", "house"]),
        OpenApiParameter("result", enum=["won", "lost", "left", "abandoned"]),
        OpenApiParameter("since", OpenApiTypes.DATE),
        OpenApiParameter("until", OpenApiTypes.DATE),
        OpenApiParameter("zone", description="The time zone of those days, such as Asia/Shanghai. UTC by default."),
    ]
)
class History(ListAPIView[Seat]):
    """A player's matches that are over, newest first."""

    serializer_class = PastMatchSerializer
    queryset = Seat.objects.none()

    def get_queryset(self) -> QuerySet[Seat]:
        player = history.player_named(self.kwargs["username"], self.request.user)
        filters = history.Filters(self.request.query_params)
        if not filters.is_valid():
            raise serializers.ValidationError(cast(Any, filters.errors))
        return history.seats_of(player, self.request.user, filters.cleaned_data, whole_name_first=True)


class Frames(APIView):
    @extend_schema(parameters=[AFTER, SEAT, SENTENCES, SHARE], responses={200: FrameList})
    def get(self, request: Request, **key: str) -> Response:
        """The view and the events at each sequence number."""
        recording, after = _either(request, **key), _after(request)
        query = request.query_params
        results = frames.page(recording, query.get("seat"), after, with_sentences=query.get("sentences") == "1")
        return Response(FrameList(_page(request, results, after + frames.PAGE, recording.head)).data)


class Advice(APIView):
    @extend_schema(parameters=[AFTER, SEAT, SHARE], responses={200: DifferenceList})
    def get(self, request: Request, **key: str) -> Response:
        """The moves where the strong bot would have played otherwise, once the match is over."""
        recording, after = _either(request, **key), _after(request)
        rates.spend("review", request)
        perspective = recording.viewer.looking_as(request.query_params.get("seat"))
        results = advice.page(recording, after, perspective if isinstance(perspective, int) else None)
        return Response(DifferenceList(_page(request, results, after + advice.PAGE, recording.head)).data)


class Review(APIView):
    @extend_schema(parameters=[SHARE], responses={200: FiguresList})
    def get(self, request: Request, **key: str) -> Response:
        """Each player's figures, once the match is over."""
        figures = summary.of(_either(request, **key)).figures
        return Response(FiguresList({"results": figures, "next": None}).data)


class AnyAccept(DefaultContentNegotiation):
    """A client may ask for the file's own type. Refusals are JSON all the same."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


def _download(request: Request, recording: Recording, kind: str) -> HttpResponse:
    data, is_gzipped = downloads.fetch(recording, kind, "gzip" in request.headers.get("Accept-Encoding", ""))
    response = HttpResponse(data, downloads.KINDS[kind][1])
    response["Content-Disposition"] = content_disposition_header(True, downloads.name_of(recording, kind)) or ""
    if is_gzipped:
        response["Content-Encoding"] = "gzip"
        patch_vary_headers(response, ["Accept-Encoding"])
    return response


class Export(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(parameters=[SHARE], responses={(200, downloads.EXPORT_TYPE): OpenApiTypes.STR})
    def get(self, request: Request, match_id: str) -> HttpResponse:
        """A match that is over, as JSON Lines: a header, then one line per sequence number."""
        rates.spend("export", request)
        return _download(request, _played(request, match_id), "export")


class Transcript(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(parameters=[SHARE], responses={(200, "text/plain"): OpenApiTypes.STR})
    def get(self, request: Request, **key: str) -> HttpResponse:
        """A match that is over, in plain words."""
        rates.spend("export", request)
        return _download(request, _either(request, **key), "transcript")


class Branch(APIView):
    @extend_schema(parameters=[SHARE], request=BranchSerializer, responses={201: MadeSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """Start an unrated match against bots, from a position of a match that is over."""
        source, body = _played(request, match_id), BranchSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        asked = body.validated_data
        state = branches.position(source, asked["at"])
        match = branches.start(source, state, asked["seat"], cast(User, request.user), asked["bot"])
        return Response(MadeSerializer(match).data, 201)


class Share(APIView):
    @extend_schema(request=None, responses={200: ShareSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """The key that opens your private match to others, as `?share=KEY`."""
        return Response(ShareSerializer({"share": sharing.share(_played(request, match_id))}).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, match_id: str) -> Response:
        """Stop every link that was shared from working."""
        sharing.stop_sharing(_played(request, match_id))
        return Response(status=204)


def _export_in(request: Request) -> bytes:
    if "boundary=" not in request.content_type:
        return request.body
    return next((files[0].read() for _field, files in request.FILES.lists()), b"")


class Uploads(APIView):
    permission_classes = (AllowAny,)
    parser_classes = (MultiPartParser,)

    @extend_schema(request={downloads.EXPORT_TYPE: OpenApiTypes.STR}, responses={201: MadeSerializer})
    def post(self, request: Request) -> Response:
        """Send an export as the body, or attached to a form. If it verifies, watch it at `/uploads/ID/replay/`."""
        rates.spend("upload", request)
        owner = request.user if isinstance(request.user, User) else None
        made = uploads.take(_export_in(request), owner, rates.sender(request))
        return Response(MadeSerializer({"id": made}).data, 201)
