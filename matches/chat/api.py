from typing import cast

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from matches.accounts.models import User
from matches.api import schema
from matches.api.play import SHARE
from matches.chat import services as chat
from matches.chat.models import LONGEST_ID, LONGEST_MESSAGE
from matches.chat.reactions import REACTIONS
from matches.service import access

SAID = schema.record(
    {},
    {
        "id": schema.TEXT | {"minLength": 1, "maxLength": LONGEST_ID},
        "text": schema.TEXT | {"maxLength": LONGEST_MESSAGE},
        "reaction": schema.one_of(REACTIONS),
    },
)
MESSAGE = schema.record({"id": schema.NUMBER, "seat": schema.NUMBER, "text": schema.TEXT, "reaction": schema.TEXT})


class Messages(APIView):
    @extend_schema(parameters=[SHARE], responses={200: schema.listing(MESSAGE)})
    def get(self, request: Request, match_id: str) -> Response:
        """The table's last 100 messages, oldest first."""
        viewer = access.viewer_of(request.user, match_id, request.query_params.get("share", ""))
        return Response({"results": chat.recent(viewer.match), "next": None})

    @extend_schema(request={"application/json": SAID}, responses={201: MESSAGE})
    def post(self, request: Request, match_id: str) -> Response:
        """Say a `text` or a `reaction` at your table. Sending the same `id` again says nothing more."""
        viewer = access.viewer_of(request.user, match_id)
        return Response(chat.say(viewer, cast(User, request.user), request.data), status=201)
