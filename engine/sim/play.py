"""The rules of a round. tests/sim/test_against_engine.py holds them to the engine's, move by move."""

from engine.sim import codes as c
from engine.sim import shown
from engine.sim import table as tb
from engine.sim.compiling import inner
from engine.sim.machine import lowest, ones
from engine.sim.table import COUNT, DECK, DISCARDS, Array, Table

# Eight 7s with nine targets each, eight wilds in four colours, the other cards of a colour, and a draw.
MOST_MOVES = 160


@inner
def deal(t: Table) -> None:
    """Begin a round at a table that has no cards."""
    for place in range(tb.DECK_SIZE):
        t.pile[place] = DECK[place]
    t.first, t.end = 0, tb.DECK_SIZE
    tb.shuffle_pile(t)
    for seat in range(t.seats):
        if not t.out >> seat & 1:
            _penalise(t, seat, t.hand_size)
    while t.pile[t.first] == c.DRAW_FOUR:
        other = t.first + tb.below(t, t.end - t.first)
        t.pile[t.first], t.pile[other] = t.pile[other], t.pile[t.first]
    card = tb.wide(t.pile[t.first])
    t.first += 1
    shown.start(t, card)
    t.phase, t.turn = c.TURN, tb.after(t, t.dealer, 1)
    if card == c.WILD:
        t.phase, t.turn = c.COLOUR, tb.after(t, t.dealer, -1 if t.starter_wild == tb.BEFORE_DEALER else 1)
    elif card % c.FACES == c.REVERSE:
        t.turn = t.dealer
    elif card % c.FACES == c.SKIP:
        t.turn = tb.after(t, t.turn, 1)


@inner
def _may_jump(t: Table, seat: int) -> int:
    """1 if the seat holds the top card's twin, and the jump is open to it."""
    return t.jump_in & t.jump_open & (seat != t.laid_by) & t.hands[seat, 0] >> t.top


@inner
def mover(t: Table) -> int:
    """Whoever can jump in is asked before the seat on turn. NOBODY is left to end the closing window."""
    if t.jump_in & t.jump_open:
        for seat in range(t.seats):
            if _may_jump(t, seat) and seat != t.turn and not t.waiting >> seat & 1:
                return seat
    return t.turn


@inner
def list_moves(t: Table, seat: int, moves: Array) -> int:
    """Writes the seat's moves, and gives their number. A twin that could be played or jumped in is there once."""
    if seat == c.NOBODY:
        moves[0] = c.CLOSE
        return 1
    on_turn, size = seat == t.turn, t.hands[seat, COUNT]
    fits = 0
    if on_turn and t.phase != c.COLOUR:
        fits = shown.fitting(t, t.top, t.colour, t.debt) & (1 << t.drawn if t.phase == c.DRAWN else t.hands[seat, 0])
    cards, found = fits | _may_jump(t, seat) << t.top, 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        most = tb.copies(t, seat, card) if t.twins and t.phase != c.DRAWN else 1
        if most == size and t.barred >> card & 1:
            most -= 1
        for count in range(1, most + 1):
            move = c.LAY | card << c.CARD_AT | count << c.COUNT_AT
            if card >= c.WILD:
                for colour in range(4):
                    moves[found] = move | colour << c.COLOUR_AT
                    found += 1
                continue
            move |= card // c.FACES << c.COLOUR_AT
            if t.seven_zero and card % c.FACES == 7 and size > count:
                for target in range(t.seats):
                    if target != seat and not t.out >> target & 1:
                        moves[found] = move | target + 1 << c.TARGET_AT
                        found += 1
            else:
                moves[found] = move
                found += 1
    if not on_turn or t.phase == c.DRAWN:
        moves[found] = c.PASS if on_turn else c.WAIT
        return found + 1
    if t.phase == c.COLOUR:
        for colour in range(4):
            moves[found + colour] = c.NAME | colour << c.COLOUR_AT
        return found + 4
    if t.debt or not (found and t.must_play):
        moves[found] = c.DRAW
        found += 1
    if t.debt and t.bluff != tb.NO_BLUFF and not t.out >> t.laid_by & 1:
        moves[found] = c.CHALLENGE
        found += 1
    return found


@inner
def make(t: Table, seat: int, move: int) -> None:
    """Make a move that is known to be legal."""
    kind = move & 7
    if kind == c.LAY:
        _lay(t, seat, move)
    elif kind == c.DRAW:
        _draw(t, seat)
    elif kind == c.WAIT:
        t.waiting |= 1 << seat
    elif kind == c.PASS:
        shown.keep_drawn(t, seat)
        t.phase, t.turn = c.TURN, tb.after(t, seat, t.direction)
    elif kind == c.NAME:
        t.colour = move >> c.COLOUR_AT & 7
        t.phase, t.turn = c.TURN, tb.after(t, t.dealer, t.direction)
    elif kind == c.CHALLENGE:
        _penalise(t, t.laid_by if t.bluff else seat, t.debt if t.bluff else t.debt + 2)
        t.turn = seat if t.bluff else tb.after(t, seat, t.direction)
        t.debt, t.jump_open, t.bluff, t.empty_draws = 0, 0, tb.NO_BLUFF, 0
    if kind == c.CLOSE or (t.phase == c.CLOSING and not (t.debt and t.jump_in and t.closing_ms)):
        _score(t)


@inner
def next_after(t: Table, seat: int, card: int, count: int, direction: int) -> int:
    """Whose turn it is once these cards are laid, and play runs in that direction."""
    others, face = t.seats - ones(t.out) - 1, card % c.FACES
    for _ in range(1 + (min(count, others) if face == c.SKIP else (face == c.REVERSE) & (others == 1))):
        seat = tb.after(t, seat, direction)
    return seat


@inner
def _lay(t: Table, seat: int, move: int) -> None:
    card, count = move >> c.CARD_AT & 63, move >> c.COUNT_AT & 7
    challengeable = card == c.DRAW_FOUR and t.challenge and t.hands[seat, COUNT] > count
    jump = challengeable and card == t.top and _may_jump(t, seat) and not move & c.AS_PLAY
    shown.lay(t, seat, card, count, move >> c.COLOUR_AT & 7)
    t.bluff = tb.NO_BLUFF
    if challengeable:
        t.bluff = 0 if jump or not t.hands[seat, 0] & t.honest_without else 1
    for _ in range(count):
        tb.remove(t, seat, card)
    if t.winner != c.NOBODY or not t.hands[seat, COUNT]:
        t.phase, t.turn, t.winner = c.CLOSING, c.NOBODY, seat if t.winner == c.NOBODY else t.winner
        return
    if t.seven_zero and card < c.WILD and (card % c.FACES == 7 or card % c.FACES == 0):
        shown.move_hands(t, seat, (move >> c.TARGET_AT & 15) - 1)
    t.phase, t.turn = c.TURN, next_after(t, seat, card, count, t.direction)


@inner
def _draw(t: Table, seat: int) -> None:
    debt = t.debt
    if debt or t.after_draw != tb.UNTIL_PLAYABLE:
        count = _take(t, seat, max(debt, 1), 0)
    else:
        count = _take(t, seat, tb.DECK_SIZE, shown.fitting(t, t.top, t.colour, 0))
    shown.draw(t, seat, count)
    t.empty_draws = 0 if count else t.empty_draws + 1
    if t.empty_draws >= t.seats - ones(t.out):
        t.phase, t.turn = c.OVER, c.NOBODY
    elif count and not debt and t.after_draw != tb.END_TURN:
        t.phase = c.DRAWN
    else:
        t.turn = tb.after(t, seat, t.direction)


@inner
def _penalise(t: Table, seat: int, count: int) -> None:
    shown.gain(t, seat, _take(t, seat, count, 0))


@inner
def _take(t: Table, seat: int, most: int, until: int) -> int:
    """Neighbours draw from opposite ends, so that two rollouts of one deal give a seat much the same cards."""
    for taken in range(most):
        if t.first == t.end:
            _reshuffle(t)
            if not t.end:
                return taken
        odd = seat & 1
        t.drawn = t.pile[t.end - 1 if odd else t.first]
        t.first, t.end = t.first + 1 - odd, t.end - odd
        tb.add(t, seat, t.drawn)
        if until >> t.drawn & 1:
            return taken + 1
    return most


@inner
def _reshuffle(t: Table) -> None:
    t.first = t.end = 0
    tb.remove(t, DISCARDS, t.top)
    while t.hands[DISCARDS, 0]:
        card = lowest(t.hands[DISCARDS, 0])
        tb.remove(t, DISCARDS, card)
        t.pile[t.end] = card
        t.end += 1
    tb.add(t, DISCARDS, t.top)
    tb.shuffle_pile(t)


@inner
def _score(t: Table) -> None:
    if t.debt:
        seat = tb.after(t, t.laid_by, t.direction)
        while seat != t.laid_by and not t.hands[seat, COUNT]:
            seat = tb.after(t, seat, t.direction)
        if seat != t.laid_by:
            _penalise(t, seat, t.debt)
    t.phase, t.debt, t.jump_open = c.OVER, 0, 0
    winners, collected = t.winner % t.teams, 0
    for team in range(t.teams):
        held, seat = 0, team
        while seat < t.seats and team != winners:
            held += _points_held(t, seat)
            seat += t.teams
        collected += held
        _give(t, team, 0 if t.scoring == tb.COLLECT else -held)
    _give(t, winners, collected if t.scoring == tb.COLLECT or t.scoring == tb.ZERO_SUM else 0)


@inner
def _give(t: Table, seat: int, points: int) -> None:
    """To each member of the seat's team, of which it is the first."""
    while seat < t.seats:
        t.points[seat] = 0 if t.out >> seat & 1 else points
        seat += t.teams


@inner
def _points_held(t: Table, seat: int) -> int:
    points = 0
    for column in range(COUNT):
        cards = t.hands[seat, column]
        points += 50 * ones(cards & c.WILDS) + 20 * ones(cards & c.ACTIONS)
        cards &= c.NUMBERS
        while cards:
            points += lowest(cards) % c.FACES
            cards &= cards - 1
    return points
