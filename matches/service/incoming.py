"""Reading what clients send, the same way for HTTP and for sockets."""

import re
from typing import Any

import orjson
from django.utils.translation import gettext as _

from engine import Command, Malformed, read_command
from engine.commands import NEVER_LATE
from matches.common import limits
from matches.common.errors import Refused
from matches.service import refusals

ID_LENGTH = 64


def read_json(raw: str | bytes) -> Any:
    try:
        value = orjson.loads(raw)
    except orjson.JSONDecodeError as error:
        raise Refused("invalid", _("That isn't valid JSON: %(cause)s") % {"cause": error}, 400) from None
    level = [value]
    for _depth in range(limits.JSON_DEPTH + 1):
        nested = [each.values() if type(each) is dict else each for each in level if type(each) in (dict, list)]
        if not nested:
            return value
        level = [item for each in nested for item in each]
    raise Refused("invalid", _("JSON may be nested at most %(depth)s deep.") % {"depth": limits.JSON_DEPTH}, 400)


def command_from(sent: object, seat: int | None) -> tuple[Command, str]:
    """A command and its id. `seat` comes from the login: the command may repeat it, but not name another."""
    if seat is None:
        raise Refused("forbidden", _("You have no seat at this table."), 403)
    try:
        if not isinstance(sent, dict):
            raise Malformed("command", "bad_value", "{...}")
        fields = dict(sent)
        command_id = fields.pop("id", None)
        if fields.pop("seat", seat) != seat:
            raise Refused("forbidden", _("You can play only your own seat."), 403)
        command = read_command(fields, seat)
        if command_id is None:
            raise Malformed("id", "missing")
        if not (isinstance(command_id, str) and 0 < len(command_id) <= ID_LENGTH and command_id.isprintable()):
            raise Malformed("id", "bad_value", f'"..." (1..{ID_LENGTH})')
        if command.seen is None and command.type not in NEVER_LATE:
            raise Malformed("seen", "missing")
    except Malformed as error:
        raise refusals.malformed(error) from None
    return command, command_id


def read_entropy(sent: object) -> str:
    if not (isinstance(sent, str) and re.fullmatch("[0-9a-f]{0,64}", sent)):
        raise refusals.malformed(Malformed("entropy", "bad_value", "[0-9a-f]{1,64}"))
    return sent
