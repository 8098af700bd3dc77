"""The bot to learn against."""

from typing import Final

from engine.bots.base import LAYS, Bot, draw_or_pass
from engine.cards import draws, is_number
from engine.offers import Offer
from engine.views import View

FORGETS: Final = 0.5


class EasyBot(Bot):
    """Plays its mildest card, singly, and forgets half of its calls. It never jumps in, challenges or catches."""

    always_calls = False

    def choose(self, view: View) -> Offer | None:
        """It calls only with a play, so what it forgets stays forgotten."""
        choice = super().choose({**view, "options": [each for each in view["options"] if each["type"] != "uno"]})
        if choice and choice["type"] in LAYS and self.rng.random() < FORGETS:
            return {**choice, "uno": False}
        return choice

    def move(self, view: View, offered: dict[str, list[Offer]]) -> Offer:
        if "choose_colour" in offered:
            return self.rng.choice(offered["choose_colour"])
        if "play" not in offered:
            return draw_or_pass(offered)
        mildest = min(map(_harm, offered["play"]))
        return self.rng.choice([play for play in offered["play"] if _harm(play) == mildest])


def _harm(play: Offer) -> tuple[int, int]:
    """Single cards before twins. Numbers first, then what costs nobody a card, and a Wild Draw Four last."""
    card = play["card"]
    return play["count"], (not is_number(card)) + draws(card)
