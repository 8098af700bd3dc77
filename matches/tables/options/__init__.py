"""The site's words for the engine's options, a class for each. The rules form and the rule card are made from them."""

from matches.tables.options import deal_and_score, draw_cards, playing, uno_and_mistakes
from matches.tables.options.base import Group, Option, Topic

__all__ = ["DECLARED", "Group", "Option", "Topic", "deal_and_score", "draw_cards", "playing", "uno_and_mistakes"]

# Importing a module above is what declares its options.
DECLARED = [declared() for declared in Option.__subclasses__()]
