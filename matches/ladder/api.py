"""Ladders, seasons and the rated queue, for programs."""

from typing import Any, cast

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from engine import read_rules
from engine.rules import MAX_SEATS, MIN_SEATS
from matches.accounts.models import User
from matches.common import limits
from matches.common.errors import Refused
from matches.ladder import anchors
from matches.ladder.models import Rating, Season, Ticket
from matches.ladder.services import partners, publishing, queue, standings
from matches.scorepads.services import ladder_choice
from matches.service import access, ladders


class LadderField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if data not in list(ladders.every()):
            raise serializers.ValidationError(_("There is no such ladder."), "invalid_choice")
        return str(data)


class LadderQuery(serializers.Serializer[Any]):
    ladder = LadderField(default=ladders.PARTY.id, help_text="A ladder's id. Add `-bots` for that of bot accounts.")
    season = serializers.IntegerField(required=False, min_value=1, help_text="A season's id; all time without one.")
    provisional = serializers.BooleanField(default=False, help_text="Include newcomers.")
    search = serializers.CharField(required=False, allow_blank=True, help_text="Part of a username.")


class RatingSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="user.username")
    rating = serializers.IntegerField()
    uncertainty = serializers.IntegerField(source="margin", help_text="Half the width of the 95% interval.")
    matches = serializers.IntegerField()
    provisional = serializers.BooleanField()


class LadderSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(read_only=True)
    name = serializers.CharField()
    rules = serializers.DictField(help_text="A `preset` and any options to change. The queue uses their clock.")
    retired = serializers.BooleanField(source="is_retired", read_only=True)
    real_cards = serializers.BooleanField(default=False, help_text="Whether it also rates scorepads.")
    anchors = serializers.DictField(
        child=serializers.IntegerField(), read_only=True, help_text="For bot accounts: built-in bots' fixed ratings."
    )

    def to_representation(self, instance: ladders.Ladder) -> dict[str, Any]:
        if "taking" not in self.context:
            self.context["taking"] = ladder_choice.taking()  # type: ignore[index]
        fields = {"id": instance.id, "name": instance.label, "rules": instance.rules.as_json()}
        fields["anchors"] = anchors.ratings(instance.id)
        return fields | {"retired": instance.is_retired, "real_cards": instance.people_id in self.context["taking"]}


class ChangeLadderSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(required=False)
    retired = serializers.BooleanField(required=False)
    real_cards = serializers.BooleanField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "rules" in self.initial_data:
            raise serializers.ValidationError({"rules": _("A ladder's rules never change. Publish another ladder.")})
        return attrs


class SeasonSerializer(serializers.ModelSerializer[Season]):
    class Meta:
        model = Season
        fields = ["id", "name", "opened_at", "closed_at", "last_day"]


class JoinQueueSerializer(serializers.Serializer[Any]):
    preset = serializers.ChoiceField(list(ladders.BUILT_IN), default=ladders.PARTY.id)
    ladder = LadderField(required=False, help_text="A ladder's id, in place of `preset`.")
    seats = serializers.IntegerField(
        min_value=MIN_SEATS,
        max_value=MAX_SEATS,
        required=False,
        help_text="2 to 4, or two teams. By default the fewest.",
    )
    partner = serializers.CharField(
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="The username of a partner, who must name the caller too.",
    )
    anyway = serializers.BooleanField(default=False, help_text="Be seated even while in another rated match.")


class TicketSerializer(serializers.Serializer[Any]):
    match = serializers.CharField(allow_null=True, help_text="The match's id, once the caller is seated.")
    held = serializers.BooleanField(
        required=False, help_text="Sent while a rated match of the caller's holds them back."
    )
    partner = serializers.ChoiceField(
        ["asked", "joined", "away", "declined"], required=False, help_text="Sent if the caller named a partner."
    )


class InvitationSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="user.username")
    ladder = serializers.CharField()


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
        ratings = standings.listed(ladders.named(asked["ladder"]), season).select_related("user")
        if asked.get("search"):
            ratings = ratings.filter(standings.named_like(asked["search"]))
        return ratings if asked["provisional"] else ratings.filter(standings.ESTABLISHED)


def _check_staff(request: Request) -> None:
    if not access.may_manage_ladders(request.user):
        raise PermissionDenied(_("Only staff can change ladders and seasons."))


@extend_schema_view(get=extend_schema(summary="The ladders, oldest first"))
class Ladders(ListAPIView[Any]):
    serializer_class = LadderSerializer

    def get_queryset(self) -> Any:
        return [ladder for ladder in ladders.every().values() if not ladder.for_bots]

    @extend_schema(summary="Publish a ladder", responses={201: LadderSerializer})
    def post(self, request: Request) -> Response:
        _check_staff(request)
        body = LadderSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        row = publishing.publish(body.validated_data["name"], read_rules(body.validated_data["rules"]))
        ladder_choice.choose(ladders.Ladder.of(row), body.validated_data["real_cards"])
        return Response(LadderSerializer(ladders.Ladder.of(row)).data, 201)


class OneLadder(APIView):
    @extend_schema(summary="A ladder's name and rules", responses=LadderSerializer)
    def get(self, request: Request, ladder_id: str) -> Response:
        return Response(LadderSerializer(ladders.named(ladder_id)).data)

    @extend_schema(
        summary="Rename, retire or bring back a ladder", request=ChangeLadderSerializer, responses=LadderSerializer
    )
    def patch(self, request: Request, ladder_id: str) -> Response:
        _check_staff(request)
        ladder, body = ladders.named(ladder_id), ChangeLadderSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        asked = body.validated_data
        with transaction.atomic():
            if "real_cards" in asked:
                ladder_choice.choose(ladder, asked["real_cards"])
            # That is all that can be changed of a built-in ladder.
            if list(asked) != ["real_cards"]:
                row = publishing.published_as(ladder_id)
                if "name" in asked:
                    publishing.rename(row, asked["name"])
                if "retired" in asked:
                    (publishing.retire if asked["retired"] else publishing.bring_back)(row)
        return Response(LadderSerializer(ladders.named(ladder.people_id)).data)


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
        user, asked = cast(User, request.user), body.validated_data
        partner = partners.named(asked.get("partner") or "")
        ticket = queue.join(user, asked.get("ladder", asked["preset"]), asked.get("seats"), partner)
        if asked["anyway"]:
            queue.seat_anyway(user)
        held = {"held": True} if queue.is_asked(user) else {}
        paired = {"partner": queue.partner_state_of(ticket)} if ticket.partner_id else {}
        return Response(TicketSerializer({"match": ticket.match_id, **held, **paired}).data)

    @extend_schema(summary="Leave the queue; `match` is set if that came too late", responses={200: TicketSerializer})
    def delete(self, request: Request) -> Response:
        limits.spend("queue", str(request.user.pk))
        ticket = queue.leave(cast(User, request.user))
        return Response(TicketSerializer({"match": ticket.match_id if ticket else None}).data)


@extend_schema(summary="Who asks the caller to queue as a pair. To agree, join the queue with them as `partner`.")
class Invitations(ListAPIView[Ticket]):
    permission_classes = (IsAuthenticated,)
    serializer_class = InvitationSerializer

    def get_queryset(self) -> QuerySet[Ticket]:
        return partners.sent_to(cast(User, self.request.user))


class Invitation(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(summary="Decline to queue as a pair", responses={204: None})
    def delete(self, request: Request, username: str) -> Response:
        limits.spend("queue", str(request.user.pk))
        if asker := partners.named(username):
            partners.decline(cast(User, request.user), asker)
        return Response(status=204)
