from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command
from django.db import connection

from matches.common import limits
from matches.store import cache
from tests.fixtures.serving import web_processes


@pytest.fixture(scope="session")
def _migrated(django_db_setup, django_db_blocker):
    """pytest-django makes no database unless some test in the run has its mark."""
    with django_db_blocker.unblock():
        connection.creation.create_test_db(verbosity=0, keepdb=True, serialize=False)


@pytest.fixture(scope="module")
def committed(_migrated, django_db_blocker):
    """The test's database with no transaction around it, so that other processes see it. Emptied after the module."""
    with django_db_blocker.unblock():
        yield
        call_command("flush", interactive=False, verbosity=0)
    cache.clear()
    limits.forget()


@pytest.fixture(scope="module")
def webs(committed):
    with web_processes() as sites:
        yield sites


@pytest.fixture
def web(webs):
    yield webs[0]
    for site in webs:
        site.hang_up()


@pytest.fixture
def meanwhile():
    """Runs a function in another thread, with a database connection of its own, and gives its future."""

    def run(function, *arguments, **options):
        try:
            return function(*arguments, **options)
        finally:
            connection.close()

    with ThreadPoolExecutor(16) as pool:
        yield lambda *arguments, **options: pool.submit(run, *arguments, **options)
