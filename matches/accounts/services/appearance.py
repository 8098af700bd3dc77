"""A member's display name and face."""

from django.db import connection, transaction

from matches.accounts import names
from matches.accounts.models import User


@transaction.atomic
def change(user: User, display_name: str, face: str) -> None:
    """Raises a ValidationError if the name won't do. An empty one shows the username."""
    display_name = names.clean_nickname(display_name) if display_name else ""
    if display_name and display_name != user.display_name:
        with connection.cursor() as cursor:  # Or two members could take one name at once.
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext('display names'))")
        user.check_display_name(display_name)
    user.display_name, user.face = display_name, face
    user.save(update_fields=["display_name", "face"])
