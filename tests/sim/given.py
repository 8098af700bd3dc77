from collections import Counter

from engine import Shuffler, decide, read_command, read_rules, redact, start, view
from engine.cards import DECK
from engine.decide import rounds
from engine.decide.draft import Draft
from engine.sim.knowledge import Knowledge
from engine.sim.rollouts import Position
from tests.sim.stepping import cards_in


class Round:
    """A round from given hands. The pile begins with the starter, and the rest of the deck follows what is given."""

    def __init__(self, rules, hands, pile, totals=None):
        hands, pile = [hand.split() for hand in hands], pile.split()
        rest = Counter(DECK) - Counter([card for cards in (*hands, pile) for card in cards])
        draft = Draft(start(read_rules(rules), len(hands), 0, "00" * 32)[0], 0, None)
        rounds.deal_first(draft, totals or [0] * len(hands), (hands, pile + list(rest.elements())))
        self.state, self.events = draft.state.frozen_copy(), draft.events

    def then(self, seat, kind, **command):
        command = read_command({"type": kind, **command}, seat)
        self.state, events = decide(self.state, command, 0, Shuffler("00" * 32))
        self.events += events
        return self

    def known_to(self, seat):
        knowledge = Knowledge(self.state.rules, seat)
        for event in self.events:
            knowledge.note(redact(event, seat))
        return knowledge, view(self.state, seat)

    def dealt_to(self, seat, count=600):
        return [cards_in(t, seat) for t in Position(*self.known_to(0), seed=1).deal(count)]
