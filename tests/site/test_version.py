import os
import subprocess
import sys

import pytest

from tests.fixtures.site import ROOT
from uno_site import __version__


@pytest.mark.parametrize("asked", ["--version", "version"])
def test_the_version_is_the_products_and_asking_stores_nothing(asked, tmp_path):
    environment = os.environ | {"UNO_DATA_DIR": str(tmp_path / "data")}
    printed = subprocess.check_output([sys.executable, ROOT / "manage.py", asked], env=environment, text=True)
    assert printed == f"{__version__}\n"
    assert list(tmp_path.iterdir()) == []
