"""The compiled half of training: rounds of self-play, and the gradients that they give.

The method is actor-critic. The critic sees every hand, which takes much of the luck out of judging a move.
"""

import numpy as np

from engine.sim import codes as c
from engine.sim import play, policy, traits
from engine.sim import table as tb
from engine.sim.compiling import entry, inner
from engine.sim.machine import WIDTH, everywhere, load, ones, plus, store, times, where_positive
from engine.sim.table import COUNT, MAY, Array, Table
from engine.sim.traits import BLOCK, HAND_TRAITS, cap

CRITIC_TRAITS = 2 * HAND_TRAITS + 6

CHOICE = np.dtype(
    [
        *((name, np.int64) for name in ("seat", "first", "found", "made")),
        ("worth", np.float64),
        ("rows", np.int64, (CRITIC_TRAITS,)),
    ]
)
OPTION = np.dtype([("chance", np.float64), ("rows", np.int64, (traits.TRAITS,))])


@inner
def _describe_table(t: Table, seat: int, rows: Array) -> None:
    hands, colour, at = t.hands, t.colour & 3, 2 * HAND_TRAITS
    rival = other = tb.after(t, seat, t.direction)
    following, partner = rival, 0
    while other != seat:
        if (other - seat + t.seats) % t.teams == 0:
            partner = hands[other, COUNT]
        elif hands[other, COUNT] < hands[rival, COUNT]:
            rival = other
        other = tb.after(t, other, t.direction)
    traits.describe_hand(t, seat, t.top, colour, rival, 1 if seat == t.turn else 0, rows, 0)
    traits.describe_hand(t, rival, t.top, colour, seat, 1 if rival == following else 0, rows, HAND_TRAITS)
    mine, theirs = traits.colours_of(hands[seat, 0]) & c.ZEROS, traits.colours_of(hands[rival, 0]) & c.ZEROS
    faces = ones(traits.faces_of(hands[seat, 0]) & traits.faces_of(hands[rival, 0]) & c.REDS)
    rows[at] = cap(hands[seat, COUNT], 15) * 16 + cap(hands[rival, COUNT], 15)
    rows[at + 1] = ((cap(t.debt // 2, 4) * 4 + t.phase) * 3 + t.bluff + 1) * 2 + (t.top >= c.WILD)
    rows[at + 2] = (ones(mine & ~theirs) * 5 + ones(theirs & ~mine)) * 5 + cap(faces, 4)
    rows[at + 3] = cap(hands[following, COUNT], 11) * 12 + cap(hands[tb.after(t, seat, -t.direction), COUNT], 11)
    rows[at + 4] = (cap(partner, 7) * 8 + cap(t.teams - 2, 7)) * 4 + t.seven_zero * 2 + (t.barred != 0)
    drawn = 0 if t.phase != c.DRAWN else 1 + (t.drawn >= c.WILD) + (c.NUMBERS >> t.drawn & 1) * 2
    rows[at + 5] = (drawn * 5 + cap(hands[rival, MAY + colour], 4)) * 11 + (t.end - t.first) // 10
    for trait in range(at, CRITIC_TRAITS):
        rows[trait] += trait * BLOCK


@inner
def _push(weights: Array, rows: Array, amount: float, gradient: Array) -> None:
    """Adds `amount` times the gradient of the network's output."""
    lanes, last, scale = policy.sum_rows(weights, rows), len(weights) - 1, everywhere(amount)
    store(gradient, last, plus(load(gradient, last), times(where_positive(lanes, lanes), scale)))
    change = where_positive(lanes, times(load(weights, last), scale))
    for trait in range(len(rows)):
        store(gradient, rows[trait], plus(load(gradient, rows[trait]), change))


@inner
def _try_one(t: Table, choice: Table, mind: policy.Mind, options: Array, actor: Array) -> None:
    """Picks a move at random, by the policy's chances."""
    best = mind.scores[policy.best_of(t, choice.seat, choice.found, actor, mind)]
    whole, end = 0.0, choice.first + choice.found
    for place in range(choice.found):
        option = options[choice.first + place]
        option.chance = policy.odds(best - mind.scores[place])
        whole += option.chance
        for trait in range(traits.TRAITS):
            option.rows[trait] = mind.rows[place, trait]
    luck = tb.fraction(t)
    for place in range(choice.first, end):
        options[place].chance /= whole
        if luck > 0:
            choice.made = place
        luck -= options[place].chance


@entry
def practise(
    tables: Array,
    actor: Array,
    critic: Array,
    slopes: tuple[Array, Array],
    room: tuple[Array, ...],
    curiosity: float,
    looking_on: float,
) -> None:
    """Plays a round at each empty table, and adds to the two networks' gradients."""
    choices, options, minds, ahead = room
    mind = minds[0]
    for number in range(len(tables)):
        t = tables[number]
        play.deal(t)
        made = used = steps = 0
        while t.phase != c.OVER and steps < len(choices) and used + play.MOST_MOVES < len(options):
            seat, steps = play.mover(t), steps + 1
            found, place = play.list_moves(t, seat, mind.moves), 0
            if found > 1:
                choice = choices[made]
                choice.seat, choice.first, choice.found = seat, used, found
                _describe_table(t, seat, choice.rows)
                choice.worth = 1 / t.teams + policy.output(critic, choice.rows)
                _try_one(t, choice, mind, options, actor)
                made, used, place = made + 1, used + found, choice.made - used
            play.make(t, seat, mind.moves[place])
        for seat in range(t.seats):
            ahead[seat] = t.winner != c.NOBODY and t.winner % t.teams == seat % t.teams
        for back in range(made):
            choice = choices[made - 1 - back]
            gain = ahead[choice.seat] - choice.worth
            ahead[choice.seat] = choice.worth + looking_on * gain
            _push(critic, choice.rows, gain, slopes[1])
            # `curiosity` rewards an unlikely move, so that the policy keeps trying them.
            gain -= curiosity * (np.log(options[choice.made].chance) + 0.5)
            for place in range(choice.first, choice.first + choice.found):
                share = (place == choice.made) - options[place].chance
                if abs(share) > 0.002:
                    _push(actor, options[place].rows, gain * share, slopes[0])


@entry
def climb(weights: Array, slope: Array, means: Array, squares: Array, rate: float) -> None:
    """One step of Adam, on the rows that have ever had a gradient. It clears the gradient."""
    for row in range(len(weights)):
        if squares[row, 0] or slope[row, 0] or slope[row, 1] or slope[row, 2]:
            for lane in range(WIDTH):
                means[row, lane] = 0.9 * means[row, lane] + 0.1 * slope[row, lane] + 1e-20
                squares[row, lane] = 0.995 * squares[row, lane] + 0.005 * slope[row, lane] ** 2 + 1e-6
                weights[row, lane] += rate * means[row, lane] / (np.sqrt(squares[row, lane]) + 0.02)
                slope[row, lane] = 0
