import json
from functools import cache

import pytest

from engine.analysis.match import analyse
from engine.sim import warming
from matches.analysis.services import analyses
from tests.replays.conftest import people, seated, visit  # noqa: F401
from tests.replays.logs import play
from tests.replays.stored import keep


@cache
def played():
    """A short match of random moves, so it has mistakes."""
    return play(3, 2, {"target": 5000, "hand_size": 3}, moves=90)


@cache
def analysed():
    warming.load()
    return [json.loads(json.dumps(analyse(played(), seat))) for seat in range(2)]


def store_analysis(match):
    analyses.keep(analyses.Subject("match_id", match.id, 2), analysed())
    return match


@pytest.fixture
def new_match(people):  # noqa: F811
    return lambda **fields: keep(played(), [people["ann"], people["bob"]], seed=3, **fields)


@pytest.fixture(autouse=True)
def with_a_worker(settings):
    """Jobs wait until a test runs them."""
    settings.UNO_JOBS_IN_WORKER = True
