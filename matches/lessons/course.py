"""The lessons, in order. A step's words must fit the coach's box on a small phone."""

from typing import Final

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine import Command, Rules
from matches.lessons.coach import Lesson, Step
from matches.lessons.set_table import position

# The characters in seats 1 and 2, whom the lessons' words name.
OPPONENTS: Final = ("pip", "dot")
PIP, DOT = 1, 2
# Hands this large are never offered as a catch.
SPARE: Final = "B3 B5 G5 G8 Y5"
PILE: Final = "Y8 B9 R4 G0 Y0 R9 B0 R0"


def _plays(seat: int, card: str) -> Command:
    return Command("play", seat, card)


_MATCHING = Lesson(
    "matching",
    _("Matching"),
    "R8",
    position(["R8 G2 G6 Y4 Y9", f"R2 B2 B7 {SPARE}"], "R5", f"WW {PILE}"),
    [
        Step(
            _("Be the first to play all your cards. A card fits if it has the colour in the middle: tap your red 8."),
            {"card": "R8"},
            [_plays(PIP, "R2")],
        ),
        Step(
            _("You have no red left, but the same number fits too. Put your green 2 on Pip's red 2."),
            {"card": "G2"},
            [_plays(PIP, "B2")],
        ),
        Step(
            _("No blue and no 2: nothing fits. Tap Draw to take a card."),
            {"type": "draw"},
            [_plays(PIP, "B7")],
        ),
        Step(_("You drew a Wild, which fits on any colour. Play it, and pick the next colour."), {"card": "WW"}),
    ],
    _("That is the heart of UNO: match the colour or the number, play a Wild, or draw."),
)

_ACTIONS = Lesson(
    "action-cards",
    _("Action cards"),
    "GS",
    position(["GS GR GD B1 R3 Y7", f"G6 G3 {SPARE}", f"G9 G1 {SPARE}"], "G4", PILE),
    [
        Step(
            _("A Skip makes the next player miss a turn. Play your Skip, the crossed circle, on Pip."),
            {"card": "GS"},
            [_plays(DOT, "G9")],
        ),
        Step(
            _("Pip was skipped, so Dot played. Now play your Reverse, the two arrows, to turn play around."),
            {"card": "GR"},
            [_plays(DOT, "G1"), _plays(PIP, "G6")],
        ),
        Step(
            _("Play now runs the other way, so Dot is next. Play your +2: Dot must draw two cards."),
            {"card": "GD"},
            [Command("draw", DOT)],
        ),
    ],
    _("Dot drew two and lost the turn. A Wild +4 does the same with four cards, and lets you pick the colour."),
)

_CALLING = Lesson(
    "calling",
    _("Calling UNO"),
    "Y1",
    position(["B4 Y7", SPARE], "B9", PILE),
    [
        Step(
            _("With one card left you must call UNO. Tap the UNO button first, then play your blue 4."), {"card": "B4"}
        ),
        Step(_("One card left, and you haven't called! Tap UNO now, before Pip catches you."), {"type": "uno"}),
    ],
    _("UNO! Now nobody can catch you. A player who forgets and is caught draws two cards."),
)

_CATCHING = Lesson(
    "catching",
    _("Catching"),
    "B1",
    position(["Y2 R3 R7 G4 B8", "Y6 B1"], "Y9", PILE),
    [
        Step(
            _("Others forget to call too. Pip has two cards: play your yellow 2, and watch Pip."),
            {"card": "Y2"},
            [_plays(PIP, "Y6")],
        ),
        Step(
            _("Pip is down to one card and didn't call UNO. Tap “Catch!” on Pip's seat."),
            {"type": "catch"},
            hint=_("That would let Pip get away with it."),
        ),
    ],
    _("Caught: Pip draws two. “Catch!” is always right. “Catch?” is a guess, and a wrong guess costs you cards."),
)

_STACKING = Lesson(
    "stacking",
    _("Stacking"),
    "BD",
    position(["BD R3 G4 Y7 Y9", SPARE, f"BD {SPARE}"], "RD", PILE, debt=2, laid_by=DOT),
    [
        Step(
            _("Dot played a +2 on you. At a table with stacking you can pass it on: play your own +2."),
            {"card": "BD"},
            [Command("draw", PIP), Command("play", DOT, "BD")],
            hint=_("You could take the two cards, but there is no need."),
        ),
        Step(
            _("The stack grew, and Pip drew four. Now Dot has played another +2, and you have none. Tap Draw."),
            {"type": "draw"},
        ),
    ],
    _("Whoever can't add to a stack draws all of it. So a +2 is worth keeping."),
)

_TWINS = Lesson(
    "twins",
    _("Twins"),
    "G3",
    position(["G3 G3 R1 B8 Y4 Y6", SPARE], "G7", PILE),
    [
        Step(
            _("Two cards that are exactly alike are twins, and can go down together. Tap a green 3, and play both."),
            {"card": "G3", "count": 2},
            hint=_("One is allowed, but two get you out sooner."),
        ),
    ],
    _("Two cards in one turn! If only twins are left in your hand, call UNO as you would for one card."),
)

_JUMPING = Lesson(
    "jumping-in",
    _("Jumping in"),
    "R1",
    position(["Y1 R1 G4 G6 B7 B2", f"R1 {SPARE}", SPARE], "Y8", PILE),
    [
        Step(
            _("Some tables let you play out of turn. Play your yellow 1, and watch what Pip plays."),
            {"card": "Y1"},
            [_plays(PIP, "R1")],
        ),
        Step(
            _("It is Dot's turn, but you hold the very same card as the one on top. Tap your red 1 to jump in."),
            {"type": "jump_in"},
        ),
    ],
    _("You jumped in, and play goes on from you. In a real game, be quick: the chance ends with the next move."),
)

_CHALLENGING = Lesson(
    "challenging",
    _("Challenging"),
    "WD",
    position(["B2 R3 R7 Y4 Y6", f"WD {SPARE}"], "B6", PILE),
    [
        Step(
            _("Where challenges are on, a +4 is fair only if its player has none of the colour. Play your blue 2."),
            {"card": "B2"},
            [Command("play", PIP, "WD", colour="G")],
        ),
        Step(
            _("A +4! With so many cards, has Pip really no blue? Tap Challenge to find out."),
            {"type": "challenge"},
            hint=_("Drawing four is the safe way, but Pip looks guilty."),
        ),
    ],
    _("A bluff! Pip had blue, and draws the four instead. Had it been fair, you would have drawn six."),
    Rules(challenge=True),
)

_SCORING = Lesson(
    "scoring",
    pgettext_lazy("lesson", "Scoring"),
    "WW",
    position(["R4", "B7 GS Y3 WW"], "R6", PILE, called=[True, False]),
    [Step(_("You have called UNO, and your last card fits. Play it to win the round."), {"card": "R4"})],
    _("Pip held a 7, a 3, a Skip (20) and a Wild (50). You score them all: %(points)d points."),
)

LESSONS: Final = {
    lesson.slug: lesson
    for lesson in (_MATCHING, _ACTIONS, _CALLING, _CATCHING, _STACKING, _TWINS, _JUMPING, _CHALLENGING, _SCORING)
}
