from collections.abc import Mapping
from typing import IO, Any

from rest_framework.parsers import BaseParser

from matches.service import incoming


class StrictJSONParser(BaseParser):
    """Refuses deep nesting, NaN and lone surrogates, which the standard parser lets through or chokes on."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        return incoming.read_json(stream.read())
