from typing import cast

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from matches.accounts.models import User
from matches.api import schema
from matches.api.play import SHARE
from matches.api.serializers import listing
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
MessageList = listing("Message", chat.MessageSerializer())


class Messages(APIView):
    @extend_schema(parameters=[SHARE], responses={200: MessageList})
    def get(self, request: Request, match_id: str) -> Response:
        """The table's last 100 messages, oldest first."""
        viewer = access.viewer_of(request.user, match_id, request.query_params.get("share", ""))
        return Response(MessageList({"results": chat.recent(viewer.match), "next": None}).data)

    @extend_schema(request={"application/json": SAID}, responses={201: chat.MessageSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """Say a `text` or a `reaction` at your table. Sending the same `id` again says nothing more."""
        viewer = access.viewer_of(request.user, match_id)
        return Response(chat.say(viewer, cast(User, request.user), request.data), status=201)
