"""Dealing the hidden cards in ways that agree with what one seat has seen.

What is proved, every deal obeys. The rest is inferred by a Metropolis chain: it swaps two unseen cards, and keeps the
swap by how likely the policy would have been, with the new hands, to make the moves that their seats made.
"""

import numpy as np

from engine.sim import codes as c
from engine.sim import play, policy, shown
from engine.sim import table as tb
from engine.sim.compiling import entry, inner
from engine.sim.policy import Mind
from engine.sim.table import COUNT, DECK_SIZE, DISCARDS, Array, Table

# How many of a hand's last moves are weighed, and the cards that those can lay.
MOST_MOMENTS = 6
MOST_LAID = 4 * MOST_MOMENTS
# People are not the policy: its preferences count for this much, and any legal move has a chance.
TRUST, WHIM = 0.6, 0.1
# For a move that the hand would not have allowed. The chain must be able to pass through such a past.
UNHEARD_OF = 1e-4
MOST_REPAIRS = 20_000

# Another seat's hand. It holds the `size` cards from `first` in `Hidden.cards`.
Hand = Table
HAND = np.dtype(
    [
        *((name, np.int64) for name in ("seat", "first", "size", "twins", "moments", "laid")),
        ("likelihood", np.float64),
        ("places", np.int64, (MOST_MOMENTS,)),  # of its last moves, the latest first
        ("arrivals", np.int64, (DECK_SIZE + MOST_LAID,)),  # of the cards that it holds, then of those that it laid
        ("laid_cards", np.int64, (MOST_LAID,)),
        ("laid_at", np.int64, (MOST_LAID,)),
    ]
)
# The unseen cards: the `held` ones, then the `pile`, then any that a given position left out.
Hidden = Table
HIDDEN = np.dtype(
    [
        *((name, np.int64) for name in ("held", "pile", "unseen")),
        ("cards", np.int8, (DECK_SIZE,)),
        ("before", np.int8, (DECK_SIZE,)),
        ("owners", np.int8, (DECK_SIZE,)),
        ("allowed", np.int64, (DECK_SIZE,)),
    ],
    align=True,
)


@entry
def follow(past: Array, seen: Array) -> None:
    """From the empty table `past[0]`, fills in what everybody could see before each of `Knowledge.seen`, and after."""
    for place in range(len(seen)):
        code, seat, number = seen[place, 0], seen[place, 1], seen[place, 2]
        past[place].turn, past[place].phase = seat, seen[place, 3]
        past[place + 1] = past[place]
        t = past[place + 1]
        if code == c.STARTED:
            shown.start(t, number)
        elif code == c.PENALISED:
            shown.gain(t, seat, number)
        elif code == c.RESHUFFLED:
            tb.empty_hand(t, DISCARDS)
            tb.add(t, DISCARDS, t.top)
        elif code == c.HANDS_MOVED:
            shown.move_hands(t, seat, number)
        elif code == c.LEFT:
            t.out, t.debt, t.hands[seat, COUNT] = t.out | 1 << seat, number, 0
        elif code == c.DRAW:
            shown.draw(t, seat, number)
        elif code == c.PASS:
            shown.keep_drawn(t, seat)
        elif code == c.CHALLENGE:
            t.debt, t.jump_open, t.bluff = 0, 0, tb.NO_BLUFF
        elif code & 7 == c.NAME:
            t.colour = code >> c.COLOUR_AT & 7
        else:
            shown.lay(t, seat, code >> c.CARD_AT & 63, code >> c.COUNT_AT & 7, code >> c.COLOUR_AT & 7)
            t.bluff = 0 if t.top == c.DRAW_FOUR and t.challenge else tb.NO_BLUFF


@inner
def _swap(hidden: Hidden, one: int, other: int) -> None:
    hidden.cards[one], hidden.cards[other] = hidden.cards[other], hidden.cards[one]


@inner
def _agrees(hidden: Hidden, hands: Array, place: int) -> bool:
    if place >= hidden.held:
        return True
    hand, card = hands[hidden.owners[place]], hidden.cards[place]
    return bool(hidden.allowed[place] >> card & 1) and (not hand.twins or card == hidden.cards[hand.first])


@inner
def _make_agree(t: Table, hidden: Hidden, hands: Array) -> None:
    """Shuffles the unseen cards, and then mends each held card that breaks what is proved."""
    for last in range(hidden.unseen):
        _swap(hidden, last, tb.below(t, last + 1))
    place = 0
    for _ in range(MOST_REPAIRS):
        while place < hidden.held and _agrees(hidden, hands, place):
            place += 1
        if place == hidden.held:
            return
        other, hand = tb.below(t, hidden.unseen), hands[hidden.owners[place]]
        if hand.twins and not tb.below(t, hidden.unseen):
            place = hand.first  # The first card's twin may not be free.
        if hidden.allowed[place] >> hidden.cards[other] & 1:
            _swap(hidden, place, other)
            place = min(hand.first, other)


@inner
def _chance_of(t: Table, move: int, weights: Array, mind: Mind) -> float:
    """That the seat on turn makes this move. A 7's target isn't told apart."""
    found = play.list_moves(t, t.turn, mind.moves)
    aimless = (1 << c.TARGET_AT) - 1
    if found == 1:
        return 1.0 if mind.moves[0] & aimless == move else UNHEARD_OF
    best = mind.scores[policy.best_of(t, t.turn, found, weights, mind)]
    made = whole = 0.0
    for place in range(found):
        odds = policy.odds(TRUST * (best - mind.scores[place]))
        whole += odds
        made += odds if mind.moves[place] & aimless == move else 0.0
    return (1 - WHIM) * made / whole + WHIM / found if made else UNHEARD_OF


@inner
def _likelihood(
    hidden: Hidden, hand: Hand, past: Array, seen: Array, least: float, weights: Array, mind: Mind
) -> float:
    """Of the hand's last moves. It gives up once that is under `least`."""
    likelihood = 1.0
    for moment in range(hand.moments):
        place = hand.places[moment]
        t = past[place]
        tb.empty_hand(t, t.turn)
        for each in range(hand.size + hand.laid):
            held = each < hand.size
            if hand.arrivals[each] <= place and (held or hand.laid_at[each - hand.size] >= place):
                card = tb.wide(hidden.cards[hand.first + each]) if held else hand.laid_cards[each - hand.size]
                tb.add(t, t.turn, card)
                t.drawn = card if hand.arrivals[each] == place else t.drawn
        likelihood *= _chance_of(t, seen[place, 0], weights, mind)
        if likelihood < least:
            break
    return likelihood


@inner
def _stir(t: Table, hidden: Hidden, hands: Array, past: Array, seen: Array, weights: Array, mind: Mind) -> None:
    """One step of the chain. A hand's `likelihood` begins at 0, so that its first step is always taken."""
    place = tb.below(t, hidden.held)
    hand = hands[hidden.owners[place]]
    partner, one, other = hand, 0, 0
    for each in range(DECK_SIZE):
        hidden.before[each] = hidden.cards[each]
    if hand.laid and not tb.below(t, 4):
        # Nobody saw which of its cards a seat laid, so two may also exchange the times at which they came.
        one, other = tb.below(t, hand.size + hand.laid), hand.size + tb.below(t, hand.laid)
        fine = hand.arrivals[one] != hand.arrivals[other] and hand.arrivals[one] <= hand.laid_at[other - hand.size]
        fine = fine and (one < hand.size or hand.arrivals[other] <= hand.laid_at[one - hand.size])
    else:
        taken = tb.below(t, hidden.unseen)
        _swap(hidden, place, taken)
        partner = hands[hidden.owners[taken]] if taken < hidden.held else hand
        fine = _agrees(hidden, hands, taken) and (partner.first == hand.first or not partner.twins)
        for each in range(hand.first, hand.first + hand.size):
            for spare in range(hidden.held, hidden.unseen if hand.twins else 0):
                if hidden.cards[each] != hidden.cards[place] and hidden.cards[spare] == hidden.cards[place]:
                    _swap(hidden, each, spare)
        for each in range(hand.first, hand.first + hand.size):
            fine = fine and _agrees(hidden, hands, each)
    if fine:
        hand.arrivals[one], hand.arrivals[other] = hand.arrivals[other], hand.arrivals[one]
        both = partner.first != hand.first
        least = tb.fraction(t) * hand.likelihood * (partner.likelihood if both else 1.0)
        own = _likelihood(hidden, hand, past, seen, least, weights, mind)
        theirs = _likelihood(hidden, partner, past, seen, least / own, weights, mind) if both and own >= least else 1.0
        if own * theirs >= least:
            partner.likelihood = theirs
            hand.likelihood = own
            return
        hand.arrivals[one], hand.arrivals[other] = hand.arrivals[other], hand.arrivals[one]
    for each in range(DECK_SIZE):
        hidden.cards[each] = hidden.before[each]


@inner
def _lay_out(t: Table, hidden: Hidden, hands: Array) -> None:
    """Puts the present deal on a table that has only the seat's own cards, and shuffles the pile."""
    for place in range(hidden.held):
        tb.add(t, hands[hidden.owners[place]].seat, tb.wide(hidden.cards[place]))
    t.first, t.end = 0, hidden.unseen - hidden.held
    for place in range(t.end):
        t.pile[place] = hidden.cards[hidden.held + place]
    tb.shuffle_pile(t)
    while t.end > hidden.pile:
        t.end -= 1
        tb.add(t, DISCARDS, tb.wide(t.pile[t.end]))
    for number in range(len(hands)):
        hand = hands[number]
        if t.phase == c.DRAWN and hand.seat == t.turn:
            t.drawn = hidden.cards[hand.first + hand.size - 1]
        if t.bluff == tb.UNKNOWN_BLUFF and hand.seat == t.laid_by:
            t.bluff = (t.hands[hand.seat, 0] & t.honest_without) != 0


@entry
def deal(
    past: Array,
    seen: Array,
    hiddens: Array,
    hands: Array,
    weights: Array,
    minds: Array,
    settling: int,
    stirs: int,
    dealt: Array,
) -> None:
    """Fills `dealt` with tables, `stirs` steps of the chain apart. With `settling`, the chain begins anew."""
    now, hidden = past[len(past) - 1], hiddens[0]
    if settling:
        _make_agree(now, hidden, hands)
    for number in range(len(dealt)):
        for _ in range(stirs + (0 if number else settling * hidden.held) if hidden.held else 0):
            _stir(now, hidden, hands, past, seen, weights, minds[0])
        dealt[number] = now
        _lay_out(dealt[number], hidden, hands)
        # The rollout goes on with these random numbers, and the chain with others.
        now.seed += np.uint64(tb.below(now, 1 << 31)) << np.uint64(32)
