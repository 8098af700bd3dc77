from typing import cast

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from engine import Malformed, fields
from matches.accounts.models import User
from matches.api import schema
from matches.api.serializers import AcceptedSerializer
from matches.common.errors import Refused
from matches.moderation.models import LONGEST_REASON
from matches.moderation.services import orders
from matches.service import access

ORDER = schema.record(
    {"type": schema.one_of(orders.ORDERS), "reason": schema.TEXT | {"minLength": 1, "maxLength": LONGEST_REASON}}
)


class Orders(APIView):
    @extend_schema(request={"application/json": ORDER}, responses={200: AcceptedSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """Staff pause, resume or end a match that they don't play in. The reason goes on the record."""
        if not access.may_moderate(request.user):
            raise Refused("forbidden", _("Only staff who don't play in a match can pause or end it."), 403)
        body = fields.record(request.data, "body", ORDER["properties"])
        order, reason = fields.word(body.get("type"), "type", orders.ORDERS), body.get("reason", "")
        if not isinstance(reason, str):
            raise Malformed("reason", "bad_value", "string")
        seq = orders.give(cast(User, request.user), orders.find(match_id), order, reason)
        return Response(AcceptedSerializer({"seq": seq}).data)
