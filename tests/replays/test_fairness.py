"""docs/fairness.md, implemented from its words with nothing from the engine, against what the engine deals."""

import hashlib
import hmac
import re
from pathlib import Path

from engine import Rules, replay, start
from tests.replays.logs import play, secret_of

DECK = [c + "0" for c in "RYGB"] + [c + f for c in "RYGB" for f in "123456789SRD"] * 2 + ["WW", "WD"] * 4


def key_of(secret, entropy):
    return hmac.new(bytes.fromhex(secret), ",".join(entropy).encode(), hashlib.sha256).digest()


class Stream:
    def __init__(self, key, label):
        self.key, self.label, self.block, self.waiting = key, label, 0, b""

    def word(self):
        if not self.waiting:
            self.waiting = hmac.new(self.key, f"{self.label}:{self.block}".encode(), hashlib.sha256).digest()
            self.block += 1
        word, self.waiting = self.waiting[:4], self.waiting[4:]
        return int.from_bytes(word, "big")

    def below(self, n):
        while (word := self.word()) >= 2**32 - 2**32 % n:
            pass
        return word % n


def shuffled(cards, stream):
    cards = sorted(cards)
    for i in reversed(range(1, len(cards))):
        j = stream.below(i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def deal(key, number, seats, size):
    pile = shuffled(DECK, Stream(key, f"deal:{number}"))
    hands = [tuple(sorted(pile.pop(0) for _ in range(size))) for _ in range(seats)]
    tries = 0
    while (card := pile.pop(0)) == "WD":
        tries += 1
        pile.insert(Stream(key, f"starter:{number}:{tries}").below(len(pile)) + 1, card)
    return tuple(hands), card, tuple(pile)


def test_the_documented_algorithm_gives_the_same_first_deal():
    returned = 0
    for seed in range(200):
        seats = 2 + seed % 9
        entropy = [secret_of(-seed - seat)[:32] if seat % 3 else "" for seat in range(seats)]
        state, events = start(Rules(), seats, 0, secret_of(seed), entropy=entropy)
        assert (state.hands, state.top, state.pile) == deal(key_of(secret_of(seed), entropy), 1, seats, 7)
        returned += any(event["type"] == "starter_returned" for event in events)
    assert returned


def test_the_documented_algorithm_gives_the_same_later_deals_and_reshuffles():
    entropy = ["ab"] + [""] * 9
    key, before, compared = key_of(secret_of(1), entropy), None, set()
    for state, events in replay(play(1, 10, {"hand_size": 10, "target": 1500}, entropy=entropy)):
        for event in events:
            if event["type"] == "round_dealt":
                assert (state.hands, state.top, state.pile) == deal(key, state.round, 10, 10)
                reshuffles = 0
            elif event["type"] == "reshuffled" and events[0]["type"] != "played":
                reshuffles += 1
                assert event["cards"] == shuffled(before.discards, Stream(key, f"reshuffle:{state.round}:{reshuffles}"))
                compared.add((state.round, reshuffles))
        before = state
    assert (2, 2) in compared


def test_the_documented_example_is_right():
    text = (Path(__file__).parents[2] / "docs" / "fairness.md").read_text()
    said = dict(re.findall(r"^\| (.+?) \| `([^`]+)` \|$", text, re.MULTILINE))
    key = key_of(said["secret"], said["joined randomness"].split(","))
    hands, starter, _ = deal(key, 1, 3, 7)
    stream = Stream(key, "deal:1")
    assert said["hash"] == hashlib.sha256(bytes.fromhex(said["secret"])).hexdigest()
    assert said["key"] == key.hex()
    assert said["first words of `deal:1`"].split() == [str(stream.word()) for _ in range(3)]
    assert [said[f"seat {seat}"] for seat in range(3)] == [" ".join(hand) for hand in hands]
    assert said["starter"] == starter
