"""Starts a site's commands in forks of a process that has imported the libraries, which is most of a start's cost."""

import multiprocessing
import os
import sys
from multiprocessing.context import ForkServerProcess

LIBRARIES = [
    *("django.contrib.admin", "django.core.management", "django.db.backends.postgresql.base", "django.test"),
    *("celery.apps.worker", "celery.apps.beat", "celery.bin.celery", "kombu.transport.redis", "redis.asyncio"),
    *("uvicorn", "uvloop", "websockets.asyncio.server", "channels_redis.pubsub", "psycopg_pool", "prometheus_client"),
    *("engine", "babel.messages.pofile", "networkx", "openpyxl", "openskill", "yaml", "jsonschema", "httpx"),
]
multiprocessing.set_forkserver_preload(LIBRARIES)


class Command(ForkServerProcess):
    def __init__(self, site, *arguments):
        super().__init__(target=_manage, args=(site.env, site.folder, site.log_path, [*map(str, arguments)]))
        self.start()


def _manage(environment, folder, log_path, arguments):
    os.environ.update(environment)
    os.chdir(folder)
    with open(log_path, "ab") as log:
        for stream in (1, 2):
            os.dup2(log.fileno(), stream)
    sys.argv = ["manage.py", *arguments]
    from uno_site.manage import main

    main()
