"""The two bots with no memory."""

from engine.bots.base import Bot, give_way, sure_catch
from engine.cards import is_wild, value
from engine.options import Option
from engine.views import View


class RandomBot(Bot):
    """Plays one uniformly random playable card whenever it has one. It never jumps in, challenges or catches."""

    def move(self, view: View, offered: dict[str, list[Option]]) -> Option:
        if "choose_colour" in offered:
            return self.rng.choice(offered["choose_colour"])
        if "play" not in offered:
            return give_way(offered)
        singles = [play for play in offered["play"] if play["count"] == 1]
        fitting = {play["card"] for play in singles}
        card = self.rng.choice([card for card in view["hand"] or () if card in fitting])
        return self.rng.choice([play for play in singles if play["card"] == card])


class BasicBot(Bot):
    """Keeps its wilds for last, stays in its longest colour, sheds its dearest cards, and catches a lone card."""

    def interrupt(self, view: View, offered: dict[str, list[Option]]) -> Option | None:
        if catch := sure_catch(view, offered):
            return catch
        if "jump_in" in offered and view["turn"] != self.seat and not is_wild(view["top"]):
            return self._best(view, offered["jump_in"])
        return None

    def move(self, view: View, offered: dict[str, list[Option]]) -> Option:
        choices = offered.get("choose_colour") or offered.get("play")
        return self._best(view, choices) if choices else give_way(offered)

    def _best(self, view: View, choices: list[Option]) -> Option:
        colours = [card[0] for card in view["hand"] or ()]

        def merit(choice: Option) -> tuple[int, ...]:
            if "card" not in choice:
                return (colours.count(choice["colour"]),)
            card = choice["card"]
            received = view["counts"][choice["target"]] if "target" in choice else 0
            length = colours.count(choice.get("colour", card[0]))
            return not is_wild(card), choice["count"], length, value(card), -received

        return max(choices, key=merit)
