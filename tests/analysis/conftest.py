import pytest

from engine.sim import warming


@pytest.fixture(scope="package", autouse=True)
def compiled():
    warming.load()
