"""Ladders, seasons and the rated queue, for programs."""

from typing import Any, cast

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from matches.accounts.models import User
from matches.common import limits
from matches.common.errors import Refused
from matches.ladder.models import PRESETS, Ladder, Rating, Season
from matches.ladder.services import queue, standings


class LadderQuery(serializers.Serializer[Any]):
    ladder = serializers.ChoiceField(Ladder.choices, default=Ladder.PARTY.value)
    season = serializers.IntegerField(required=False, min_value=1, help_text="A season's id; all time without one.")
    provisional = serializers.BooleanField(default=False, help_text="Include newcomers.")
    search = serializers.CharField(required=False, allow_blank=True, help_text="Part of a username.")


class RatingSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="user.username")
    rating = serializers.IntegerField()
    uncertainty = serializers.IntegerField(source="margin", help_text="Half the width of the 95% interval.")
    matches = serializers.IntegerField()
    provisional = serializers.BooleanField()


class SeasonSerializer(serializers.ModelSerializer[Season]):
    class Meta:
        model = Season
        fields = ["id", "name", "opened_at", "closed_at"]


class JoinQueueSerializer(serializers.Serializer[Any]):
    preset = serializers.ChoiceField(PRESETS, default=Ladder.PARTY.value)
    seats = serializers.IntegerField(min_value=min(queue.SIZES), max_value=max(queue.SIZES), default=2)


class TicketSerializer(serializers.Serializer[Any]):
    match = serializers.CharField(allow_null=True, help_text="The match's id, once the caller is seated.")


@extend_schema(summary="A ladder, best first", parameters=[LadderQuery])
class Ratings(ListAPIView[Rating]):
    permission_classes = (AllowAny,)
    serializer_class = RatingSerializer

    def get_queryset(self) -> QuerySet[Rating]:
        query = LadderQuery(data=self.request.query_params.dict())
        query.is_valid(raise_exception=True)
        asked, season = query.validated_data, None
        if "season" in asked and not (season := Season.objects.filter(pk=asked["season"]).first()):
            raise Refused("not_found", _("There is no such season."), 404)
        ratings = standings.listed(Ladder(asked["ladder"]), season).select_related("user")
        if asked.get("search"):
            ratings = ratings.filter(standings.named_like(asked["search"]))
        return ratings if asked["provisional"] else ratings.filter(standings.ESTABLISHED)


@extend_schema(summary="Seasons, newest first")
class Seasons(ListAPIView[Season]):
    permission_classes = (AllowAny,)
    serializer_class = SeasonSerializer
    queryset = Season.objects.all()


class Queue(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(
        summary="Wait for a rated match",
        description="Repeat the call every second or two until it names a match. A silent caller is not seated.",
        request=JoinQueueSerializer,
        responses=TicketSerializer,
    )
    def post(self, request: Request) -> Response:
        body = JoinQueueSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        limits.spend("queue", str(request.user.pk))
        ticket = queue.join(cast(User, request.user), body.validated_data["preset"], body.validated_data["seats"])
        return Response(TicketSerializer({"match": ticket.match_id}).data)

    @extend_schema(summary="Leave the queue; `match` is set if that came too late", responses={200: TicketSerializer})
    def delete(self, request: Request) -> Response:
        limits.spend("queue", str(request.user.pk))
        ticket = queue.leave(cast(User, request.user))
        return Response(TicketSerializer({"match": ticket.match_id if ticket else None}).data)
