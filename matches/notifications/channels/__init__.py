"""The three ways out. Each sends one letter to one address, in a thread that has no database.

They import their libraries only when they send, so a web process never loads those.
"""

from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

PATIENCE_SECONDS = 10


class Line(NamedTuple):
    text: str
    path: str


class Problem(TextChoices):
    """All that is kept of a failure, since a library's own words may quote the address."""

    FAILED = "failed", _("The service refused the message, or didn't answer.")
    BAD_ADDRESS = "bad_address", _("The address is not one that can be used.")
    FAULT = "fault", _("Something went wrong on the server.")


class Undelivered(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
