"""Importing an entrant list, with parameters in place of the page's preview."""

from typing import IO, Any, cast

from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import BaseParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from matches.common.errors import Refused
from matches.tournaments.api.common import organised, valid
from matches.tournaments.services import importing
from matches.tournaments.sheets.entrant_list import EntrantList, read_list
from matches.tournaments.sheets.layout import Choices
from matches.tournaments.sheets.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, BadList


class NumbersField(serializers.RegexField):
    def __init__(self, most: int, help_text: str) -> None:
        pattern = rf"^[1-9][0-9]{{0,4}}(, ?[1-9][0-9]{{0,4}}){{0,{most - 1}}}$"
        errors: dict[str, Any] = {"invalid": "Give numbers from 1, such as 2 or 2,3."}
        super().__init__(pattern, required=False, help_text=help_text, error_messages=errors)


class ImportOptionsSerializer(serializers.Serializer[None]):
    preview = serializers.BooleanField(default=False, help_text="Only say what would be done.")
    check_in = serializers.BooleanField(default=True)
    lenient = serializers.BooleanField(
        default=False, help_text="Pass over bad addresses and unknown usernames, and leave out rows that can't be used."
    )
    sheet = serializers.CharField(required=False, help_text="A visible sheet's title, or else its number from 1.")
    encoding = serializers.CharField(required=False, max_length=40, help_text="Such as `big5` or `windows-1250`.")
    first_row = serializers.IntegerField(
        required=False, min_value=1, max_value=MAX_ROWS, help_text="The row of the first person, from 1."
    )
    name = NumbersField(5, "The name's columns, from 1, in the order to join them: `2` or `2,3`.")
    username = serializers.IntegerField(required=False, min_value=0, max_value=MAX_COLUMNS, help_text="A column, or 0.")
    email = serializers.IntegerField(required=False, min_value=0, max_value=MAX_COLUMNS, help_text="A column, or 0.")
    skip = NumbersField(1000, "Rows to leave out: `7,9`.")
    keep = NumbersField(1000, "Rows to import although they don't look like people.")


class ImportedSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField(source="person.row")
    name = serializers.CharField(source="person.name")
    username = serializers.CharField(source="person.username")
    email = serializers.CharField(source="person.email")
    outcome = serializers.CharField(help_text="`entered`, `waiting`, or `known` for someone who was already there.")
    roster = serializers.CharField(
        source="on_roster",
        help_text="`account`, `known`, `new`, or `unsure` for a name that several have, which makes a new entry.",
    )


class RemarkSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField()
    message = serializers.CharField()
    left_out = serializers.BooleanField()


class ImportedListSerializer(serializers.Serializer[Any]):
    results = ImportedSerializer(many=True)
    next = serializers.CharField(allow_null=True)
    encoding = serializers.CharField(allow_null=True, help_text="As given or guessed. Null for a workbook.")
    sheet = serializers.CharField(allow_null=True, help_text="Null for a text file.")
    first_row = serializers.IntegerField()
    name_columns = serializers.ListField(child=serializers.IntegerField())
    remarks = RemarkSerializer(many=True, help_text="Rows that were left out, are in doubt, or lost a detail.")


class FileParser(BaseParser):
    """The body as it is. Clients label a spreadsheet with all sorts of types, and its first bytes say more."""

    media_type = "*/*"

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> dict[str, bytes]:
        return {"file": stream.read(MAX_BYTES + 1)}


class Import(APIView):
    parser_classes = [MultiPartParser, FileParser]

    @extend_schema(
        parameters=[ImportOptionsSerializer],
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses=dict.fromkeys([200, 201], ImportedListSerializer),
    )
    def post(self, request: Request, id: int) -> Response:
        """Organisers: enter everyone in a text file or a workbook, sent as the body. A refused file enters nobody."""
        tournament, by = organised(request, id)
        options = valid(ImportOptionsSerializer, {key: text for key, text in request.query_params.items() if text})
        preview, check_in, lenient = map(options.pop, ("preview", "check_in", "lenient"))
        for key in options.keys() & {"name", "skip", "keep"}:
            options[key] = list(dict.fromkeys(map(int, options[key].split(","))))
        try:
            found = read_list(_file(request), Choices(**options, wary=lenient))
            found.refuse_if_unclear(lenient)
            if preview:
                listed = importing.preview(tournament, found.people, lenient=lenient)
            else:
                listed = importing.apply(tournament, by, found.people, check_in, lenient=lenient)
        except BadList as error:
            raise Refused("invalid", str(error), 400) from None
        return Response(ImportedListSerializer(_reply(found, listed)).data, 200 if preview else 201)


def _file(request: Request) -> bytes:
    if field := next(iter(request.FILES), None):
        return cast(bytes, request.FILES.getlist(field)[0].read(MAX_BYTES + 1))
    if request.content_type.startswith("multipart/"):
        raise BadList(_("Send the file as the body, or attach it to the form."))
    return cast(dict[str, bytes], request.data).get("file", b"")


def _reply(found: EntrantList, listed: list[importing.Listed]) -> dict[str, Any]:
    remarks = [(line.person.row, line.remark, not line.taken) for line in found.lines]
    remarks += [(found.layout.start, remark, False) for remark in found.layout.remarks]
    remarks += [(each.person.row, each.remark, each.outcome == "left_out") for each in listed]
    return {
        "results": [each for each in listed if each.outcome != "left_out"],
        "next": None,
        "encoding": found.document.encoding or None,
        "sheet": found.layout.grid.title or None,
        "first_row": found.layout.start + 1,
        "name_columns": [column + 1 for column in found.layout.name],
        "remarks": [{"row": row, "message": text, "left_out": out} for row, text, out in sorted(remarks) if text],
    }
