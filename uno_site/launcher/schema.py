"""Brings the database up to date."""

from django.core.management import call_command
from django.db import OperationalError, ProgrammingError, connection

from uno_site.launcher import LaunchError


def migrate() -> None:
    try:
        with connection.cursor() as cursor:
            # Several machines may start at once. Closing the connection lets the next one in.
            cursor.execute("SELECT pg_advisory_lock(hashtext('uno-site migrate'))")
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except (OperationalError, ProgrammingError) as error:
        raise LaunchError(f"Can't set up the database: {str(error).splitlines()[0]}") from None
    finally:
        connection.close()
