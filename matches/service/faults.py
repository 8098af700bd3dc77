"""A match that throws is set aside, so that it can't hold up the others. An admin can put it back."""

import logging

from django.db import InterfaceError, OperationalError

from matches.models import Match

logger = logging.getLogger(__name__)


def set_aside(match_id: str, error: Exception) -> None:
    if isinstance(error, OperationalError | InterfaceError):
        raise error  # The database is at fault, not the match.
    logger.error("A match was set aside", exc_info=error, extra={"match": match_id})
    # Only the error's name is kept, as its text might name a card.
    Match.objects.filter(id=match_id).update(fault=type(error).__name__)
