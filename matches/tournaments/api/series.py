"""Anyone can read a series. Staff create and change one."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from matches.tournaments.api.common import listing_of, planner, valid, whole
from matches.tournaments.models import Series
from matches.tournaments.services import series as service
from matches.tournaments.services.planning import MAX_POINTS


class SeriesSerializer(serializers.ModelSerializer[Series]):
    url = serializers.CharField(source="get_absolute_url", read_only=True)
    points = serializers.ListField(
        child=serializers.FloatField(min_value=0, max_value=MAX_POINTS),
        max_length=service.MAX_PLACES,
        required=False,
        help_text="For each place, first place first.",
    )
    rest = serializers.FloatField(
        min_value=0,
        max_value=MAX_POINTS,
        required=False,
        help_text="For every lower place. 0 if only `points` is given.",
    )

    class Meta:
        model = Series
        fields = ("id", "url", "name", "points", "rest", "best", "tournaments")
        read_only_fields = ("tournaments",)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {"rest": 0, **attrs} if "points" in attrs else attrs


class SeriesResultSerializer(serializers.Serializer[Any]):
    tournament = serializers.IntegerField()
    place = serializers.IntegerField()
    status = serializers.CharField(source="kind", help_text="`played`, `absent` or `disqualified`.")
    points = serializers.FloatField()
    counted = serializers.BooleanField(help_text="Whether it is among the player's best.")


class SeriesStandingSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="user.username")
    name = serializers.CharField(source="user.name")
    place = serializers.IntegerField(source="total.place")
    points = serializers.FloatField(source="total.points")
    tournaments = SeriesResultSerializer(source="total.results", many=True)


class SeriesList(ListAPIView[Series]):
    """Series, the newest first."""

    queryset = Series.objects.prefetch_related("tournaments")
    serializer_class = SeriesSerializer

    @extend_schema(responses={201: SeriesSerializer})
    def post(self, request: Request) -> Response:
        """Staff: create a series. A tournament joins it with `series`."""
        planner(request)
        return Response(SeriesSerializer(service.save(Series(), valid(SeriesSerializer, request.data))).data, 201)


class SeriesDetail(APIView):
    @extend_schema(responses=SeriesSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A series' settings and tournaments."""
        return Response(SeriesSerializer(get_object_or_404(Series, pk=id)).data)

    @extend_schema(request=SeriesSerializer, responses=SeriesSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Staff: change any of its settings. The table follows."""
        planner(request)
        settings = valid(SeriesSerializer, request.data, partial=True)
        return Response(SeriesSerializer(service.save(get_object_or_404(Series, pk=id), settings)).data)


class SeriesStandings(APIView):
    @extend_schema(responses=listing_of(SeriesStandingSerializer))
    def get(self, request: Request, id: int) -> Response:
        """Everyone in order, after the tournaments that have finished. Equal points share a place."""
        return whole(SeriesStandingSerializer, service.table(get_object_or_404(Series, pk=id)).rows)
