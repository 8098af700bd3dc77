"""The round behind PettingZoo's agent-environment cycle."""

from collections.abc import Mapping
from contextlib import suppress
from importlib.util import find_spec
from operator import index
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from engine import fields
from engine.bots import BOTS
from engine.env.actions import ACTIONS, number_for
from engine.env.observations import Layout, Onlooker, encode
from engine.env.turns import Round
from engine.house_rules import teams
from engine.offers import Offer
from engine.refusals import Malformed
from engine.rules import Rules, read_rules
from engine.views import SeenEvent, View, redact, view


class UnoEnv(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    """The agents are `player_0` and so on, by seat, without the seats that `bots` gives to built-in bots."""

    metadata: dict[str, Any] = {"name": "uno_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(
        self,
        rules: Mapping[str, Any] | Rules | None = None,
        seats: int | None = None,
        bots: Mapping[int, str] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        seats = _plain(seats)
        self.rules = read_rules(_options(rules), seats)
        self.seats = seats or self.rules.fewest_seats
        self.bots = _read_bots({} if bots is None else bots, self.seats)
        self._seat_of = {f"player_{seat}": seat for seat in range(self.seats) if seat not in self.bots}
        if not self._seat_of:
            raise ValueError("bots have every seat: leave one for an agent")
        self.render_mode = render_mode and fields.word(render_mode, "render_mode", self.metadata["render_modes"])
        self.possible_agents = list(self._seat_of)
        self._layout = Layout(self.seats)
        self.parts = self._layout.parts
        self.action_spaces: dict[str, Any] = {agent: spaces.Discrete(len(ACTIONS)) for agent in self._seat_of}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, self._layout.most, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self._seat_of
        }
        self._rng = Random()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        if seed is not None:
            # `Random` would take -1 for 1.
            if (number := _whole(seed)) is None or number < 0:
                raise ValueError(f"seed must be a whole number, 0 or more, and not {seed!r}")
            self._rng = Random(number)
        self._round = Round(self.rules, self.seats, self.bots, self._rng)
        while not self._round.questions:  # A bot went out before any agent was asked.
            self._round = Round(self.rules, self.seats, self.bots, self._rng)
        self._onlooker, self._watched = Onlooker(), 0
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_on()

    def step(self, action: int | None) -> None:
        """Raises `ValueError`, and changes nothing, for anything but a number that the mask allows."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        allowed = self._allowed(agent)
        if (number := _whole(action)) is None or number not in allowed:
            raise ValueError(f"{agent} can't take action {action!r} now. Its action_mask allows {sorted(allowed)}.")
        self._round.answer(allowed[number])
        self._move_on()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        mask = np.zeros(len(ACTIONS), np.int8)
        mask[list(self._allowed(agent))] = 1
        numbers = encode(self._layout, self._seat(agent), self.view(agent), self._onlooker)
        return {"observation": numbers, "action_mask": mask}

    def view(self, agent: str) -> View:
        """What the site would show that seat."""
        seat = self._seat(agent)
        return view(self._round.state, seat)

    def events(self, agent: str) -> list[SeenEvent]:
        """All that the seat has seen happen, from the deal on."""
        seat = self._seat(agent)
        return [redact(event, seat) for event in self._round.events]

    def render(self) -> str | None:
        """A line of what a spectator sees."""
        seen = view(self._round.state, None)
        line = ", ".join(f"{name} {seen.get(name)}" for name in ("top", "colour", "debt", "turn", "counts"))
        if self.render_mode == "human":
            print(line)
        return line if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing but memory."""

    def _seat(self, agent: str) -> int:
        if not hasattr(self, "_round"):
            raise RuntimeError("nothing has been dealt: call reset() first")
        if agent not in self._seat_of:
            raise KeyError(f"{agent!r} is not an agent. They are {', '.join(self._seat_of)}.")
        return self._seat_of[agent]

    def _allowed(self, agent: str) -> dict[int, Offer]:
        seat = self._seat(agent)
        return {number_for(option, seat, self.seats): option for option in self._round.options_of(seat)}

    def _move_on(self) -> None:
        self._onlooker.watch(redact(event, None) for event in self._round.events[self._watched :])
        self._watched = len(self._round.events)
        if self._round.questions:
            self.agent_selection = f"player_{self._round.questions[0].seat}"
        else:
            self._score()
        if self.render_mode == "human":
            self.render()

    def _score(self) -> None:
        state = self._round.state
        scored = state.points is not None  # or else it ran into the engine's limit on a match's length
        rivals = self.seats // self.rules.team_size - 1
        for agent, seat in self._seat_of.items():
            self.terminations[agent], self.truncations[agent] = scored, not scored
            self.infos[agent] = {"winner": state.winner, "points": state.points[seat] if state.points else 0}
            if state.winner is not None:
                won = teams.together(self.rules, self.seats, seat, state.winner)
                self.rewards[agent] = 1.0 if won else -1 / rivals
        self._accumulate_rewards()


def _plain(value: Any) -> Any:
    """A sweep over options gives NumPy's numbers, and the engine reads only Python's."""
    return value.item() if isinstance(value, np.generic) else value


def _whole(value: Any) -> int | None:
    """Takes NumPy's and PyTorch's integers, but rounds nothing."""
    with suppress(TypeError):
        return index(value)
    return None


def _options(rules: object) -> dict[str, Any]:
    if isinstance(rules, Rules):
        return rules.as_json()
    if rules is not None and not isinstance(rules, Mapping):
        raise Malformed("rules", "bad_value", '{"preset": "classic", OPTION: VALUE, ...}')
    return {name: _plain(value) for name, value in (rules or {}).items()}


def _read_bots(bots: object, seats: int) -> dict[int, str]:
    if not isinstance(bots, Mapping):
        raise Malformed("bots", "bad_value", '{SEAT: NAME, ...}, such as {1: "strong"}')
    read = {
        fields.number(_plain(seat), "a seat in bots", 0, seats - 1): fields.word(name, "a name in bots", BOTS)
        for seat, name in bots.items()
    }
    if "expert" in read.values() and not find_spec("numba"):
        raise ModuleNotFoundError("expert needs numba. Install it with: pip install numba", name="numba")
    return read


def env(
    rules: Mapping[str, Any] | Rules | None = None,
    seats: int | None = None,
    bots: Mapping[int, str] | None = None,
    render_mode: str | None = None,
) -> Any:
    """One round under a preset and any changes to it. Raises `Malformed` for rules, seats or bots that can't be."""
    return OrderEnforcingWrapper(UnoEnv(rules, seats, bots, render_mode))
