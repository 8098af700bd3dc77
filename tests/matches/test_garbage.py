import gc

import pytest

from matches.common import garbage


@pytest.fixture
def full_collections(monkeypatch):
    """Feeds socket counts to a collector, and gives the beats at which it collected everything."""

    def run(counts):
        collector, generations = garbage.Collector(), []
        monkeypatch.setattr(gc, "collect", lambda generation=2: generations.append(generation))
        for sockets in counts:
            collector.collect(sockets)
        assert len(generations) == len(counts)
        return [beat for beat, generation in enumerate(generations) if generation == 2]

    return run


def test_a_full_collection_waits_until_a_crowd_has_finished_leaving(full_collections):
    assert full_collections([4000, 4000, 900, 700, 500, 300, 100, 10, 10, 10]) == [8]


def test_a_crowd_that_only_changes_pages_brings_none(full_collections):
    assert full_collections([400, 400, 0, 30, 60, 90, 120, 200, 400]) == []


def test_a_steady_site_gets_one_every_ten_minutes(full_collections):
    assert full_collections([4000] * 1300) == [599, 1199]
