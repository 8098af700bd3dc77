"""What the tournament routes take and give."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from matches.tournaments.models import Entrant, Repeats, Series, Tournament
from matches.tournaments.services import orders
from matches.tournaments.services.planning import MAX_POINTS


def _series(*, required: bool) -> "serializers.PrimaryKeyRelatedField[Series]":
    id = serializers.IntegerField(min_value=1, max_value=2**31)
    return serializers.PrimaryKeyRelatedField(
        queryset=Series.objects.all(), pk_field=id, allow_null=True, required=required
    )


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    rules = serializers.DictField(required=False, help_text="A `preset` and any options to change.")
    points = serializers.ListField(
        child=serializers.FloatField(min_value=0, max_value=MAX_POINTS), max_length=10, required=False
    )
    url = serializers.CharField(source="get_absolute_url", read_only=True)
    series = _series(required=False)

    class Meta:
        model = Tournament
        fields = (
            *("id", "url", "stage", "name", "starts_at", "time_zone", "format", "rules", "table_size", "rounds"),
            *("points", "final_size", "advance", "round_minutes", "no_show_seconds", "cap", "self_registration"),
            *("late_entry", "rated", "auto_advance", "break_seconds", "series", "repeats", "previous", "hidden"),
            "real_cards",
        )
        read_only_fields = ("stage", "previous")


class TournamentChangeSerializer(serializers.Serializer[None]):
    series = _series(required=False)
    hidden = serializers.BooleanField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs:
            raise serializers.ValidationError(_("Send “series” or “hidden”."))
        return attrs


class RepeatSerializer(serializers.Serializer[None]):
    repeats = serializers.ChoiceField(
        Repeats.choices, required=False, allow_blank=True, help_text="The schedule from now on. By default it is kept."
    )


class NewEntrantSerializer(serializers.Serializer[None]):
    username = serializers.CharField(max_length=150)


class EntrantSerializer(serializers.ModelSerializer[Entrant]):
    name = serializers.CharField()
    username = serializers.CharField(source="user.username")
    private_link = serializers.CharField(help_text="Empty for a player with an account.")

    class Meta:
        model = Entrant
        fields = ("id", "name", "username", "email", "status", "checked_in", "private_link", "partner")


class DrawnTableSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    players = serializers.ListField(child=serializers.CharField(), help_text="Usernames, in seat order.")
    match = serializers.CharField(allow_null=True, help_text="Null in a draft, and with real cards.")
    scorepad = serializers.CharField(allow_null=True)


class RoundSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    final = serializers.BooleanField()
    started_at = serializers.DateTimeField(allow_null=True)
    closed_at = serializers.DateTimeField(allow_null=True)
    tables = DrawnTableSerializer(many=True)
    byes = serializers.ListField(child=serializers.CharField())
    missing = serializers.ListField(
        child=serializers.CharField(), help_text="In a draft: who has qualified, and is withdrawn or not checked in."
    )


class OrderSerializer(serializers.Serializer[None]):
    type = serializers.ChoiceField(orders.TYPES)
    reason = serializers.CharField(max_length=500, required=False, allow_blank=True)
    round = serializers.IntegerField(min_value=1, max_value=30_000, required=False)
    table = serializers.IntegerField(min_value=1, max_value=30_000, required=False)
    entrants = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**31), max_length=2, required=False
    )
    name = serializers.CharField(max_length=200, required=False, allow_blank=True)
    minutes = serializers.IntegerField(min_value=1, max_value=orders.MAX_MINUTES, required=False)
    places = serializers.ListField(child=serializers.IntegerField(allow_null=True), max_length=10, required=False)
    cards = serializers.ListField(
        child=serializers.IntegerField(min_value=-orders.MAX_CARDS, max_value=orders.MAX_CARDS),
        max_length=10,
        required=False,
    )


class StandingSerializer(serializers.Serializer[Any]):
    entrant = serializers.IntegerField()
    username = serializers.CharField()
    name = serializers.CharField()
    status = serializers.CharField()
    partner = serializers.IntegerField(allow_null=True)
    place = serializers.IntegerField()
    points = serializers.FloatField()
    tie_breaks = serializers.DictField(child=serializers.FloatField(allow_null=True), help_text="In the order applied.")
