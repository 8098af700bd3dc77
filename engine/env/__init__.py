"""One round of the game as a PettingZoo environment. docs/gym.md describes it, and nothing else imports it."""

from importlib.util import find_spec

if missing := [name for name in ("pettingzoo", "gymnasium", "numpy") if find_spec(name) is None]:
    raise ModuleNotFoundError(
        f"engine.env needs {missing[0]}, which is optional. Install it with: pip install pettingzoo", name=missing[0]
    )

from engine.env.actions import ACTIONS, Action
from engine.env.aec import UnoEnv, env
from engine.env.observations import CARDS

__all__ = ["ACTIONS", "CARDS", "Action", "UnoEnv", "env"]
