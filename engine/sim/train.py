"""Fit the policy that `expert` and all rollouts use, by self-play from random weights.

python -m engine.sim.train
"""

import argparse
from dataclasses import replace
from pathlib import Path
from random import Random
from time import process_time
from typing import Any

import numpy as np

from engine.rules import CHOICES, FLAGS, MAX_SEATS, PRESETS
from engine.sim import WEIGHTS, learning, policy, traits
from engine.sim.machine import WIDTH
from engine.sim.table import TABLE, Array, new_table

ROUNDS = {"two_free": 1_500_000, "two_forced": 4_000_000, "more_free": 1_000_000, "more_forced": 2_000_000}
BATCH = 256
RATE = 0.005
CRITICS_RATE = 0.0015
CURIOSITY = 0.03
# How much of what came later counts towards a move's worth, against the critic's word at the seat's next choice.
LOOKING_ON = 0.5
# The share of rounds under the preset, at two seats or four. The others have random house rules and seats.
USUAL = 0.8


def _tables(crowd: bool, must_play: bool, rng: Random) -> Array:
    """Empty tables to pick from."""
    tables = []
    for _ in range(1000):
        rules, seats = PRESETS["party" if must_play else "classic"], 4 if crowd else 2
        if rng.random() > USUAL:
            seats = rng.choice([3, 3, 4, 4, 4, 5, 6, 8]) if crowd else 2
            changes = {name: rng.choice(values) for name, values in CHOICES.items() if rng.random() < 0.4}
            flags = {name: rng.random() < 0.5 for name in FLAGS if name != "must_play" and rng.random() < 0.5}
            pairs = crowd and seats % 2 == 0 and rng.random() < 0.7
            rules = replace(rules, **changes, **flags, team_size=1 + pairs)  # type: ignore[arg-type]
        tables.append(new_table(rules, seats))
    return np.concatenate(tables, dtype=TABLE)


class _Network:
    def __init__(self, blocks: int, numbers: np.random.Generator) -> None:
        self.weights = numbers.normal(0, 0.05, (blocks * traits.BLOCK + 1, WIDTH)).astype(np.float32)
        self.slope, self.means, self.squares = (np.zeros_like(self.weights) for _ in range(3))

    def climb(self, rate: float) -> None:
        learning.climb(self.weights, self.slope, self.means, self.squares, rate)


def fit(crowd: bool, must_play: bool, rounds: int, seed: int) -> Array:
    """One network's weights, as they are stored."""
    numbers, kinds = np.random.default_rng(seed), _tables(crowd, must_play, Random(seed))
    actor, critic = _Network(traits.TRAITS, numbers), _Network(learning.CRITIC_TRAITS, numbers)
    actor.weights[-1] = np.resize([0.5, -0.5], WIDTH)
    room = (
        np.zeros(600, learning.CHOICE),
        np.zeros(6000, learning.OPTION),
        np.zeros(1, policy.MIND),
        np.zeros(MAX_SEATS),
    )
    empty = kinds.view(np.uint8).reshape(len(kinds), -1)
    for done in range(0, rounds, BATCH):
        tables = empty[numbers.integers(len(kinds), size=BATCH)].view(TABLE).ravel()
        tables["seed"] = numbers.integers(2**63, size=BATCH)
        left = 1 - done / rounds
        curiosity = CURIOSITY * (0.15 + 0.85 * left) / (1 + crowd)
        learning.practise(
            tables, actor.weights, critic.weights, (actor.slope, critic.slope), room, curiosity, LOOKING_ON
        )
        actor.climb(RATE * left)
        critic.climb(CRITICS_RATE * (0.25 + 0.75 * left))
    used = actor.squares.any(axis=1, keepdims=True)
    return np.asarray(np.rint(actor.weights * used / policy.STEP), np.int16)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m engine.sim.train", description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, help="for each network; default: 1 to 4 million")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=policy.NETWORKS.values(), help="fit one network, and keep the others")
    parser.add_argument("--to", type=Path, default=WEIGHTS, metavar="FILE", help="default: the file that is in use")
    arguments = parser.parse_args()
    fitted: dict[str, Any] = {}
    for (crowd, must_play), name in policy.NETWORKS.items():
        if arguments.only in (None, name):
            began, rounds = process_time(), arguments.rounds or ROUNDS[name]
            fitted[name] = fit(crowd, must_play, rounds, arguments.seed)
            print(f"{name}: {rounds:,} rounds in {process_time() - began:.0f} s", flush=True)
    kept: dict[str, Any] = dict(np.load(WEIGHTS)) if arguments.only else {}
    with arguments.to.open("wb") as file:
        np.savez_compressed(file, **kept | fitted)


if __name__ == "__main__":
    main()
