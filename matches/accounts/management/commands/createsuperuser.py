import os
from typing import Any

from django.contrib.auth.management.commands import createsuperuser


class Command(createsuperuser.Command):
    """Django's command, except that the email address can be left out, as it can everywhere here."""

    def handle(self, *args: Any, **options: Any) -> None:
        options["email"] = options["email"] or os.environ.get("DJANGO_SUPERUSER_EMAIL", "")
        super().handle(*args, **options)
