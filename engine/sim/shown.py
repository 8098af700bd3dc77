"""The half of each move that everybody sees. It needs no hidden card, so it can also follow a real round."""

from engine.sim import codes as c
from engine.sim import table as tb
from engine.sim.compiling import inner
from engine.sim.table import COUNT, DISCARDS, MAY, Table


@inner
def fitting(t: Table, top: int, colour: int, debt: int) -> int:
    """The set of cards that can be played."""
    of_colour = c.REDS << c.FACES * colour & c.COLOURED
    if debt:
        if t.stacking == tb.NO_STACKING:
            return 0
        if top == c.DRAW_FOUR:
            return 1 << c.DRAW_FOUR | (c.DRAW_TWOS & of_colour if t.stacking == tb.ANY_STACKING else 0)
        return c.DRAW_TWOS | (0 if t.stacking == tb.SAME_KIND else 1 << c.DRAW_FOUR)
    fits = c.WILDS | of_colour | (c.ZEROS << top % c.FACES if top < c.WILD else 0)
    if t.guard_draw_cards and tb.draws(top):
        fits &= ~(1 << c.WILD | c.DRAW_TWOS if top == c.DRAW_FOUR else c.WILDS)
    return fits


@inner
def start(t: Table, card: int) -> None:
    tb.add(t, DISCARDS, card)
    t.top, t.colour, t.debt, t.jump_open = card, card // c.FACES, tb.draws(card), 1
    t.direction = -1 if card % c.FACES == c.REVERSE else 1


@inner
def gain(t: Table, seat: int, count: int) -> None:
    for column in range(COUNT, MAY + 4):
        t.hands[seat, column] += count


@inner
def lay(t: Table, seat: int, card: int, count: int, colour: int) -> None:
    hands = t.hands
    hands[seat, COUNT] -= count
    # The card came no earlier than this many from the last, so it was one of the cards that any larger MAY counts.
    recent = 1 if t.phase == c.DRAWN else hands[seat, MAY + colour] if card < c.WILD else 0
    for column in range(MAY, MAY + 4):
        may = hands[seat, column]
        hands[seat, column] = max(0, min(may - count * (0 < recent <= may), hands[seat, COUNT]))
    hands[seat, tb.LIKED] = colour
    hands[seat, tb.LIKED_HOW] = 3 if card >= c.WILD else 1 + (colour != t.colour)
    if colour != t.colour:
        hands[seat, tb.FLED] = t.colour + 1
    if card == c.DRAW_FOUR:
        t.covered = t.colour
        t.honest_without = fitting(t, t.top, t.colour, t.debt) & c.REDS << c.FACES * t.colour & c.COLOURED
    for _ in range(count):
        tb.add(t, DISCARDS, card)
    if card % c.FACES == c.REVERSE and count & 1:
        t.direction = -t.direction
    t.top, t.colour, t.debt = card, colour, t.debt + tb.draws(card) * count
    t.laid_by, t.jump_open, t.waiting, t.empty_draws = seat, 1, 0, 0


@inner
def draw(t: Table, seat: int, count: int) -> None:
    gain(t, seat, count)
    if not t.debt:
        t.hands[seat, MAY + t.colour] = count > 0
        t.hands[seat, tb.LACKED] = fitting(t, t.top, t.colour, 0)
        if t.hands[seat, tb.LIKED] == t.colour:
            t.hands[seat, tb.LIKED_HOW] = 0
    t.debt, t.jump_open, t.bluff = 0, 0, tb.NO_BLUFF


@inner
def keep_drawn(t: Table, seat: int) -> None:
    t.hands[seat, MAY + t.colour] = 0


@inner
def move_hands(t: Table, seat: int, target: int) -> None:
    """Swap with `target` or, with nobody, pass every hand on."""
    hands = t.hands
    other = tb.after(t, seat, t.direction) if target == c.NOBODY else target
    while other != seat:
        for column in range(tb.COLUMNS):
            hands[seat, column], hands[other, column] = hands[other, column], hands[seat, column]
        other = tb.after(t, other, t.direction) if target == c.NOBODY else seat
