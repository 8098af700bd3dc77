"""Engine steps a second, each with the mover's view, against RLCard's UNO `env.step`.

    pip install -r tests/benchmarks/requirements.txt
    python -m tests.benchmarks.engine_steps

Both play two-seat rounds with uniformly random legal moves, and draw only when no card fits, as RLCard's rules
require. Only the step is timed: not the deal, nor choosing the move. Ours reads the command from its JSON shape,
judges it, evolves the state and builds the next mover's view with its options. The two take turns in short slices,
and the median slice is reported, so that a busy machine slows both alike.
"""

import argparse
import random
from statistics import median
from time import thread_time

import rlcard

from engine import PRESETS, Shuffler, decide, read_command, start, view

LAYING = ("play", "choose_colour")


def ours(rules, rng, rounds):
    steps = spent = 0
    for _ in range(rounds):
        secret = rng.randbytes(32).hex()
        shuffler = Shuffler(secret)
        first, _ = start(rules, 2, 0, secret, opening={"bell": True})
        commands = list(_random_round(first, shuffler, rng))
        state, began = first, thread_time()
        for seat, command, now in commands:
            state = decide(state, read_command(command, seat), now, shuffler).state
            view(state, state.turn)
        spent += thread_time() - began
        steps += len(commands)
    return steps / spent


def _random_round(state, shuffler, rng):
    while state.turn is not None:
        options = view(state, state.turn)["options"]
        moves = [o for o in options if o["type"] in LAYING] or [o for o in options if o["type"] in ("draw", "pass")]
        seat, command, now = state.turn, {**rng.choice(moves), "seen": state.seq}, state.now + 1500
        yield seat, command, now
        state = decide(state, read_command(command, seat), now, shuffler).state


def theirs(env, rng, rounds):
    steps = spent = 0
    for _ in range(rounds):
        # Played once to choose the moves, then again from the same seed under the stopwatch, as ours is.
        seed = rng.randrange(2**31)
        env.seed(seed)
        state, _ = env.reset()
        actions = []
        while not env.is_over():
            actions.append(rng.choice(list(state["legal_actions"])))
            state, _ = env.step(actions[-1])
        env.seed(seed)
        env.reset()
        began = thread_time()
        for action in actions:
            env.step(action)
        spent += thread_time() - began
        assert env.is_over(), "RLCard did not repeat the round"
        steps += len(actions)
    return steps / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--slices", type=int, default=30)
    parser.add_argument("--rounds", type=int, default=20, help="in each slice")
    arguments = parser.parse_args()
    rng, env = random.Random(1), rlcard.make("uno")
    rates = {name: [] for name in ("rlcard", *PRESETS)}
    for _ in range(arguments.slices):
        rates["rlcard"].append(theirs(env, rng, arguments.rounds))
        for name, rules in PRESETS.items():
            rates[name].append(ours(rules, rng, arguments.rounds))
    for name, measured in rates.items():
        ratio = median(mine / other for mine, other in zip(measured, rates["rlcard"], strict=True))
        print(f"{name:8}{median(measured):10,.0f} steps/s {ratio:6.2f}x")


if __name__ == "__main__":
    main()
