"""A second copy of the rules, compiled for speed, that plays rounds out from what one seat knows.

`caching`, `codes`, `knowledge` and `warming` need only the standard library. The other modules import numba.
"""

import hashlib
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
WEIGHTS = FOLDER / "policy.npz"


def digest(*paths: Path) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]


@cache
def version() -> str:
    """Changes with the simulator's code and with its weights, as the results of rollouts may."""
    return digest(*sorted(FOLDER.glob("*.py")), WEIGHTS)
