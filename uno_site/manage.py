"""The entry point of `manage.py` and of the installed `uno-site` command."""

import os
import sys
from contextlib import AbstractContextManager, nullcontext

from matches.common import garbage
from uno_site import __version__
from uno_site.launcher import LaunchError, places
from uno_site.launcher.postgres import Cluster
from uno_site.launcher.supervisor import follow_supervisor

# These need no database, or see to it themselves.
LEAVE_THE_DATABASE = {
    *("up", "web", "worker", "beat"),
    *("help", "check", "collectstatic", "findstatic", "diffsettings", "spectacular"),
    *("makemessages", "compilemessages"),
}


def database_for(arguments: list[str]) -> AbstractContextManager[None]:
    """A command works whether or not the site is up: if need be, the embedded database runs just for it."""
    command = arguments[0] if arguments else "help"
    asks_for_help = command.startswith("-") or "--help" in arguments or "-h" in arguments
    if os.environ.get("DATABASE_URL") or command in LEAVE_THE_DATABASE or asks_for_help:
        return nullcontext()
    return Cluster(places.data_dir()).shared()


def main() -> None:
    if sys.argv[1:2] in (["version"], ["--version"]):  # Django would give its own.
        print(__version__)
        return
    garbage.collect_less_while_starting()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uno_site.settings")
    os.environ["UNO_COMMAND"] = "".join(sys.argv[1:2])
    os.environ["UNO_QUEUE"] = "".join(sys.argv[2:3]) if sys.argv[1:2] == ["worker"] else ""
    if os.environ.pop("UNO_SUPERVISED", None):
        follow_supervisor()
    from django.conf import settings
    from django.core.management import execute_from_command_line

    try:
        settings.INSTALLED_APPS  # noqa: B018 (a bad setting is reported before anything starts)
        with database_for(sys.argv[1:]):
            execute_from_command_line(sys.argv)
    except LaunchError as error:
        sys.exit(str(error))
