"""What the match routes answer. Each serializer makes the reply, and its part of the OpenAPI schema."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from matches.api import schema
from matches.models import Match, Seat, Status
from matches.service import roster


@extend_schema_field(schema.RULES)
class RulesField(serializers.JSONField):
    pass


@extend_schema_field(schema.VIEW)
class ViewField(serializers.JSONField):
    pass


@extend_schema_field(schema.EVENT)
class EventField(serializers.JSONField):
    pass


@extend_schema_field(schema.MOVE)
class MoveField(serializers.JSONField):
    pass


@extend_schema_field(schema.of(roster.Table, rules=schema.RULES))
class TableField(serializers.JSONField):
    pass


@extend_schema_field(schema.of(roster.Player))
class PlayerField(serializers.Field[Seat, Any, roster.Player, Any]):
    def to_representation(self, value: Seat) -> roster.Player:
        return roster.player(value)


def listing(name: str, item: serializers.Field[Any, Any, Any, Any]) -> type[serializers.Serializer[Any]]:
    """The serializer of `{results, next}`."""
    fields = {"results": serializers.ListField(child=item), "next": serializers.CharField(allow_null=True)}
    return type(f"{name}ListSerializer", (serializers.Serializer,), fields)


class MatchSummarySerializer(serializers.Serializer[Match]):
    id = serializers.CharField()
    status = serializers.ChoiceField(Status.values)
    seq = serializers.IntegerField(source="head")
    size = serializers.IntegerField()
    rules = RulesField()
    players = serializers.ListField(source="seats.all", child=PlayerField())


class MatchSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="match.id")
    status = serializers.ChoiceField(Status.values, source="match.status")
    seq = serializers.IntegerField(help_text="The sequence number that `view` shows.")
    head = serializers.IntegerField(source="match.head", help_text="The latest sequence number.")
    view = ViewField(allow_null=True)
    now = serializers.IntegerField()
    table = TableField()
    invite = serializers.CharField(required=False, help_text="For its players, until the deal.")
    secret = serializers.CharField(required=False, help_text="Once the match is over.")


class AcceptedSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField()


class StepSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField()
    at = serializers.IntegerField()
    events = serializers.ListField(child=EventField())


MatchList = listing("Match", MatchSummarySerializer())
StepList = listing("Step", StepSerializer())
EventList = listing("Event", EventField())
