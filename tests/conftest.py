import gc

import pytest
from django.utils import timezone

from matches.club import copy
from matches.club.models import Club
from matches.common import garbage

pytest_plugins = ["tests.fixtures.database", "tests.fixtures.site", "tests.fixtures.browser"]
garbage.collect_less_while_starting()


@pytest.fixture(autouse=True)
def no_club_settings():
    """The process's copy of them outlives a test's database."""
    copy.keep(Club())
    timezone.deactivate()


def uses_the_shared_site(item):
    wanted = set(item.fixturenames)
    return "live_site" in wanted or ("open_page" in wanted and wanted.isdisjoint({"own_site", "make_site", "hosted"}))


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    """For `--dist=loadgroup`: a file's tests share its fixtures, and only one worker starts the shared site."""
    sharing = {item.path for item in items if uses_the_shared_site(item)}
    for item in items:
        item.add_marker(pytest.mark.xdist_group("site" if item.path in sharing else item.module.__name__))
    yield
    if hasattr(config, "workerinput"):
        # That worker has the most to do, so it starts first. The others keep pytest-django's order.
        items.sort(key=lambda item: item.path not in sharing)


def pytest_collection_finish():
    """Looking through all the loaded code for garbage would take a tenth of the run."""
    gc.freeze()


def pytest_terminal_summary(terminalreporter):
    for browser in ("Chromium", "WebKitWebDriver", "Xvfb", "firefox-esr"):
        if count := sum(browser in str(report.longrepr) for report in terminalreporter.stats.get("skipped", [])):
            terminalreporter.write_line(f"Browser tests skipped for want of {browser}: {count}.", yellow=True)
