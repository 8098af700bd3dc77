"""What the policy knows of a move: a fixed number of traits, each a small number that picks one row of weights.

They rest on the mover's own hand and on what everybody has seen, and never name a colour.
"""

from engine.sim import codes as c
from engine.sim import play, shown
from engine.sim import table as tb
from engine.sim.compiling import inner
from engine.sim.machine import ones
from engine.sim.table import COUNT, DISCARDS, MAY, Array, Table

# Each trait has a block of this many rows.
BLOCK = 256
HAND_TRAITS = 9
TRAITS = 25

# The sorts of move, after the kinds that lay no card.
_NUMBER, _SKIP, _REVERSE, _DRAW_TWO, _WILD, _DRAW_FOUR, _BLUFF, _SWAP, _ROTATE = 1, 7, 8, 9, 10, 11, 12, 13, 14


@inner
def cap(number: int, most: int) -> int:
    return number if number < most else most


@inner
def _held(once: int, twice: int, cards: int) -> int:
    return ones(once & cards) + ones(twice & cards)


@inner
def faces_of(cards: int) -> int:
    """Every coloured card that has the face of one of these."""
    cards &= c.COLOURED
    cards |= cards >> 2 * c.FACES
    return ((cards | cards >> c.FACES) & c.REDS) * c.ZEROS


@inner
def colours_of(cards: int) -> int:
    """Every card that has the colour of one of these."""
    lower = c.COLOURED - c.DRAW_TWOS
    return ((((cards & lower) + lower | cards) & c.DRAW_TWOS) >> c.DRAW_TWO) * c.REDS


@inner
def _liking(t: Table, seat: int, colour: int) -> int:
    """0 to 4: what the seat last did about this colour."""
    if t.hands[seat, tb.LIKED] == colour and t.hands[seat, tb.LIKED_HOW]:
        return t.hands[seat, tb.LIKED_HOW]
    return 4 * (t.hands[seat, tb.FLED] == colour + 1)


@inner
def describe_hand(t: Table, seat: int, top: int, colour: int, rival: int, again: int, rows: Array, at: int) -> None:
    """Writes HAND_TRAITS rows from `at`. `again` is 1 if the seat moves next, and `rival` moves after it."""
    once, twice = t.hands[seat, 0] & c.COLOURED, t.hands[seat, 1] & c.COLOURED
    wilds, fours = tb.copies(t, seat, c.WILD), tb.copies(t, seat, c.DRAW_FOUR)
    spare = at + 1
    for each in range(4):
        cards = c.REDS << c.FACES * each
        numbers = cap(_held(once, twice, cards & c.NUMBERS), 4)
        shape = (numbers * 3 + cap(_held(once, twice, cards & c.ACTIONS & ~c.DRAW_TWOS), 2)) * 2
        shape += (once & cards & c.DRAW_TWOS) != 0
        may = cap(t.hands[rival, MAY + each], 3)
        if each == colour:
            rows[at] = at * BLOCK + (shape * 4 + may) * 2 + again
        else:
            rows[spare] = (at + 1) * BLOCK + (shape * 4 + may) * 2 + (2 <= _liking(t, rival, each) <= 3)
            spare += 1

    # The action cards that could follow one another from here, and the cards that would end such a run.
    face = c.ZEROS << top % c.FACES if top < c.WILD else 0
    run = once & c.ACTIONS & (c.COLOURED if fours else c.REDS << c.FACES * colour | face)
    run = once & c.ACTIONS & (colours_of(run) | faces_of(run))
    run = once & c.ACTIONS & (colours_of(run) | faces_of(run))
    enders = cap(_held(once, 0 if t.twins else twice, c.NUMBERS) + wilds, 4)
    ends = (once & c.NUMBERS & (colours_of(run) | c.REDS << c.FACES * colour)) != 0
    stray = cap(ones(once & c.ACTIONS & ~run), 2)
    threat = cap(t.hands[rival, COUNT], 4) - (t.hands[rival, COUNT] > 0)
    rows[at + 4] = (at + 4) * BLOCK + (((enders * 3 + stray) * 2 + ends) * 2 + again) * 4 + threat

    colours, faces = ones(colours_of(once) & c.ZEROS), ones(faces_of(once) & c.REDS)
    rows[at + 5] = (at + 5) * BLOCK + ((cap(wilds, 3) * 3 + cap(fours, 2)) * 5 + enders) * 4 + threat
    rows[at + 6] = (at + 6) * BLOCK + (colours * 10 + cap(faces, 9)) * 5 + cap(ones(once) - faces, 4)
    pairs = cap(ones(twice & c.NUMBERS), 2) * 3 + cap(ones(twice & c.ACTIONS), 2)
    kept = (once >> top & 1) * 2 + ((once & face & ~(1 << top)) != 0)
    rows[at + 7] = (at + 7) * BLOCK + (pairs * 4 + kept) * 7 + cap(t.hands[seat, COUNT], 6)
    actions = cap(_held(once, twice, c.ZEROS << c.SKIP), 3) * 4 + cap(_held(once, twice, c.ZEROS << c.REVERSE), 3)
    stranded = cap(ones(colours_of(once) & ~colours_of(once & c.NUMBERS) & c.ZEROS), 3)
    rows[at + 8] = (at + 8) * BLOCK + (actions * 4 + cap(_held(once, twice, c.DRAW_TWOS), 3)) * 4 + stranded


@inner
def _sort_of(t: Table, seat: int, card: int) -> int:
    if card == c.DRAW_FOUR:
        own = t.hands[seat, 0] & c.REDS << c.FACES * t.colour & c.COLOURED
        return _BLUFF if t.challenge and own and not t.debt else _DRAW_FOUR
    face = card % c.FACES
    if card == c.WILD or face >= c.SKIP:
        return _WILD if card == c.WILD else _SKIP + face - c.SKIP
    return _SWAP if t.seven_zero and face == 7 else _ROTATE if t.seven_zero and face == 0 else _NUMBER


@inner
def _partners(t: Table, one: int, other: int) -> int:
    return t.team_size > 1 and (one - other + t.seats) % t.teams == 0


@inner
def describe(t: Table, seat: int, move: int, rows: Array) -> None:
    """Writes the TRAITS rows of one move."""
    hands, sort, count = t.hands, move & 7, move >> c.COUNT_AT & 7
    top, colour, direction, debt = t.top, t.colour & 3, t.direction, 0
    following = t.turn if sort == c.WAIT and t.turn != c.NOBODY else tb.after(t, seat, direction)
    if sort == c.LAY or sort == c.NAME:
        colour = move >> c.COLOUR_AT & 7
    if sort == c.LAY:
        top = move >> c.CARD_AT & 63
        sort, debt = _sort_of(t, seat, top), t.debt + tb.draws(top) * count
        direction = -direction if sort == _REVERSE and count & 1 else direction
        following = play.next_after(t, seat, top, count, direction)
    elif sort == c.NAME:
        following = tb.after(t, t.dealer, direction)
    debtor = following
    if debt:
        following = tb.after(t, following, direction)
    again = 1 if following == seat else 0
    rival = tb.after(t, seat, direction) if again else following

    # The coloured cards of which one, and two, are neither in this hand nor among the discards.
    unseen = c.COLOURED & ~(hands[seat, 1] | hands[DISCARDS, 1] | hands[seat, 0] & hands[DISCARDS, 0])
    both = c.COLOURED & ~(hands[seat, 0] | hands[DISCARDS, 0] | c.ZEROS)
    unseen &= ~(c.ZEROS & (hands[seat, 0] | hands[DISCARDS, 0]))
    fours = 4 - cap(tb.copies(t, seat, c.DRAW_FOUR) + tb.copies(t, DISCARDS, c.DRAW_FOUR), 4)
    wilds = 4 - cap(tb.copies(t, seat, c.WILD) + tb.copies(t, DISCARDS, c.WILD), 4)
    hidden = _held(unseen, both, c.COLOURED) + wilds + fours + 1

    for _ in range(count):
        tb.remove(t, seat, top)
    hands[seat, COUNT] -= count
    describe_hand(t, seat, top, colour, rival, again, rows, 0)
    mine, size = hands[seat, 0], hands[seat, COUNT]
    hands[seat, COUNT] += count
    for _ in range(count):
        tb.add(t, seat, top)

    # How many replies the rival is likely to hold, and how many of them this hand could follow.
    theirs, may = hands[rival, COUNT], hands[rival, MAY + colour]
    of_colour = c.REDS << c.FACES * colour
    of_face = shown.fitting(t, top, colour, 0) & c.COLOURED & ~of_colour
    in_colour, in_face = _held(unseen, both, of_colour), _held(unseen, both, of_face)
    lacked = 1 if of_face and hands[rival, tb.LACKED] & of_face == of_face else 0
    answered = colours_of(mine) | faces_of(mine)
    replies, followed, covered = 0, 0, 0
    for each in range(4):
        cards, weight = c.REDS << c.FACES * each, hands[rival, MAY + each]
        covered += _held(unseen, both, cards & answered) * (weight + 1)
        cards &= of_colour | of_face
        weight = cap(weight, 1) if lacked and each != colour else weight
        replies += _held(unseen, both, cards) * weight
        followed += _held(unseen, both, cards & answered) * weight
    expected = replies * 10 // hidden
    expected = expected if expected < 8 else cap(6 + expected // 4, 11)
    follow = followed * 8 // (replies + 1)
    weights = hands[rival, MAY] + hands[rival, MAY + 1] + hands[rival, MAY + 2] + hands[rival, MAY + 3] + 4
    cover = cap(covered * 64 // (hidden * weights), 15)
    any_wild = (mine & c.WILDS) != 0

    rows[9] = cap(size, 15) * 16 + cap(theirs, 15)
    rows[10] = (sort * 8 + cap(hands[debtor, COUNT], 7)) * 2 + (count > 1)
    rows[11] = (sort * 8 + cap(size, 7)) * 2 + (t.debt > 0)
    rows[12] = (((sort * 2 + (colour != t.colour)) * 2 + (seat != t.turn)) * 2 + again) * 2 + _partners(t, seat, debtor)
    rows[13] = (expected * 6 + cap(theirs, 5)) * 3 + (1 if again else 2 * _partners(t, seat, rival))
    rows[14] = ((follow * 2 + any_wild) * 7 + cap(size, 6)) * 2 + again
    rows[15] = (cover * 2 + any_wild) * 8 + cap(size, 7)
    rows[16] = ((_liking(t, rival, colour) * 5 + cap(may, 4)) * 5 + cap(theirs, 4)) * 2 + again
    rows[17] = (cap(in_face, 7) * 2 + lacked) * 16 + cap(in_colour * 32 // hidden, 15)
    twins = fours if top == c.DRAW_FOUR else wilds if top == c.WILD else unseen >> top & 1
    rows[18] = (sort * 3 + cap(twins, 2) * t.jump_in) * 5 + cap(hidden // 20, 4)
    stackers = 0 if t.stacking == tb.NO_STACKING else 1 + cap(_held(unseen, both, c.DRAW_TWOS) // 2, 3)
    rows[19] = ((cap(debt if count else t.debt, 8) // 2) * 5 + stackers) * 9 + wilds + fours

    # The rest of the table: the opponent nearest to going out, and the shortest hand among partners.
    leader, distance, partner, other, step = rival, 0, 0, following, 0
    while True:
        if other != seat and _partners(t, seat, other):
            partner = cap(partner, hands[other, COUNT]) if partner else hands[other, COUNT]
        elif other != seat and (hands[other, COUNT] < hands[leader, COUNT] or _partners(t, seat, leader)):
            leader, distance = other, step
        other, step = tb.after(t, other, direction), step + 1
        if other == following:
            break
    rows[20] = ((cap(distance, 3) * 6 + cap(hands[leader, COUNT], 5)) * 3 + cap(hands[leader, MAY + colour], 2)) * 3
    rows[20] += (_liking(t, leader, colour) + 1) // 2
    second, before = tb.after(t, rival, direction), tb.after(t, seat, -direction)
    rows[21] = (cap(hands[second, COUNT], 6) * 3 + cap(hands[second, MAY + colour], 2)) * 7 + cap(partner, 6)
    rows[22] = (cap(hands[before, COUNT], 5) * 5 + _liking(t, before, colour)) * 4 + cap(hands[before, MAY + colour], 3)
    rows[22] = rows[22] * 2 + (step > 3)
    if sort == c.CHALLENGE:
        rows[23] = 1 + cap(hands[t.laid_by, MAY + (t.covered & 3)], 6) * 7 + cap(hands[t.laid_by, COUNT], 6)
    elif sort == _BLUFF or sort == _DRAW_FOUR:
        rows[23] = 50 + cap(hands[seat, MAY + (t.colour & 3)], 5) * 2 + (sort == _BLUFF)
    elif sort >= _SWAP:
        giver = before if sort == _ROTATE or not size else (move >> c.TARGET_AT & 15) - 1
        rows[23] = 64 + (cap(size, 8) * 9 + cap(hands[giver, COUNT], 8)) * 2 + _partners(t, seat, giver)
    else:
        rows[23] = 0
    barred = 0 if not t.barred else 1 + cap(ones(mine & ~t.barred), 2)
    rows[24] = (((barred * 3 + t.after_draw) * 2 + t.seven_zero) * 2 + t.guard_draw_cards) * 4 + cap(size, 3)
    for trait in range(HAND_TRAITS, TRAITS):
        rows[trait] += trait * BLOCK
