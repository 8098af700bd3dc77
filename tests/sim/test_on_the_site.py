import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from engine.sim import caching
from tests.fixtures.site import ROOT, wait_for


def holds_numba(process):
    with suppress(psutil.NoSuchProcess):
        return any("llvmlite" in each.path for each in process.memory_maps())
    return False


def test_loading_the_site_and_all_its_tasks_loads_neither_numba_nor_numpy():
    code = (
        "import sys, uno_site.asgi, uno_site.urls; from uno_site.celery import app;"
        "app.loader.import_default_modules(); print({'numba', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "set()"


def test_experts_play_at_once_and_the_bots_worker_loads_numba_but_no_web_process_does(live_site):
    [host] = live_site.accounts("faces-experts")
    api, table = live_site.api(host), {"seats": 3, "bots": ["expert"] * 2, "rules": {"turn_seconds": 600}}
    match = api.post("matches/", json=table).raise_for_status().json()["id"]

    def bots_moves():
        """The host moves too, when it can."""
        now = api.get(f"matches/{match}/").json()
        for option in now["view"]["options"][:-1][:1]:
            api.post(f"matches/{match}/commands/", json={**option, "id": str(now["seq"]), "seen": now["seq"]})
        query = "SELECT count(*) FROM matches_entry WHERE match_id = %s AND actor IN ('1', '2')"
        return live_site.sql(query, [match])[0][0]

    wait_for(bots_moves, "a bot's move")
    clock, web = live_site.child("clock"), live_site.child("web")
    wait_for(lambda: any(map(holds_numba, clock.children())), "the bots' worker to load numba", 120)
    so_far = bots_moves()
    wait_for(lambda: bots_moves() > so_far + 20, "more moves")
    assert not any(map(holds_numba, [web, *web.children(recursive=True)]))
    assert live_site.sql("SELECT fault FROM matches_match WHERE id = %s", [match]) == [("",)]
    assert "did not load" not in live_site.log


@pytest.mark.parametrize("usable", ["NUMBA_CACHE_DIR", "UNO_CACHE_DIR", "HOME", "UNO_DATA_DIR", None])
def test_the_cache_goes_to_the_first_folder_that_can_be_written(monkeypatch, tmp_path, usable):
    (tmp_path / "file").touch()
    (tmp_path / "usable").mkdir()
    for name in ("NUMBA_CACHE_DIR", "UNO_CACHE_DIR", "HOME", "UNO_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path / ("usable" if name == usable else "file")))
    folder = caching.cache_folder.__wrapped__()
    (folder / "written").touch()
    assert folder.is_relative_to(tmp_path / "usable") == bool(usable)
    assert not folder.is_relative_to(ROOT)
