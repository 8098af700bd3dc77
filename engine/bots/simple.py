"""The two bots with no memory."""

from engine.bots.base import Bot, draw_or_pass, sure_catch
from engine.cards import colour_after, colour_of, is_wild, value
from engine.offers import Offer
from engine.views import View


class RandomBot(Bot):
    """Plays one uniformly random playable card whenever it has one. It never jumps in, challenges or catches."""

    has_sense = False

    def move(self, view: View, offered: dict[str, list[Offer]]) -> Offer:
        if "choose_colour" in offered:
            return self.rng.choice(offered["choose_colour"])
        if "play" not in offered:
            return draw_or_pass(offered)
        singles = [play for play in offered["play"] if play["count"] == 1]
        fitting = {play["card"] for play in singles}
        card = self.rng.choice([card for card in view["hand"] or () if card in fitting])
        return self.rng.choice([play for play in singles if play["card"] == card])


class BasicBot(Bot):
    """Keeps its wilds for last, stays in its longest colour, sheds its dearest cards, and catches a lone card."""

    def interrupt(self, view: View, offered: dict[str, list[Offer]]) -> Offer | None:
        if catch := sure_catch(view, offered):
            return catch
        if "jump_in" in offered and view["turn"] != self.seat and not is_wild(view["top"]):
            return self._best(view, offered["jump_in"])
        return None

    def move(self, view: View, offered: dict[str, list[Offer]]) -> Offer:
        choices = offered.get("choose_colour") or offered.get("play")
        return self._best(view, choices) if choices else draw_or_pass(offered)

    def _best(self, view: View, choices: list[Offer]) -> Offer:
        colours = [colour_of(card) for card in view["hand"] or ()]

        def merit(choice: Offer) -> tuple[int, ...]:
            if "card" not in choice:
                return (colours.count(choice["colour"]),)
            card = choice["card"]
            received = view["counts"][choice["target"]] if "target" in choice else 0
            length = colours.count(colour_after(card, choice.get("colour")))
            return not is_wild(card), choice["count"], length, value(card), -received

        return max(choices, key=merit)
