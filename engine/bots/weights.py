"""What each trait of a plan is worth to `strong`. docs/bots.md says how these were fitted.

A trait has three weights: one that always counts, one that grows as the smallest rival hand shrinks, and one that
grows as the bot's own hand shrinks. Traits overlap, so a weight means little by itself.

    shed          cards laid                       idle          it ends with a draw or a pass
    given         pairs of cards that others draw  threat        1 / the cards of the seat that moves next
    wilds         Wilds kept                       draw_fours    Wild Draw Fours kept
    any_wild      either is kept                   skips         Skips and Reverses kept
    draw_twos     Draw Twos kept                   colours       different colours kept
    spread        how evenly they are spread       in_colour     cards kept of the colour in force
    has_colour    there is one                     faces         different numbers and symbols kept
    twins         spare twins kept                 stranded      colours kept with no number
    nearly_out    1 / the cards that end a turn    stuck         the chance that the next seat can't follow
    threat_stuck  `stuck` times `threat`           colour_stays  the chance that its reply keeps the colour
    follow        the chance to follow that reply  follow_bare   the same, when no wild is kept
    follow_out    the same, times `nearly_out`     answers       the share of its hand that could be followed
"""

from typing import Final

Weights = dict[str, tuple[float, float, float]]

# Two seats.
DUEL: Final[Weights] = {
    "shed": (-3.31, 4.08, -1.71),
    "idle": (-3.61, -2.7, -6.71),
    "given": (-4.83, 6.23, -7.46),
    "threat": (-25.95, -34.0, -28.37),
    "wilds": (18.32, -8.39, -6.58),
    "draw_fours": (12.64, -7.83, 2.9),
    "any_wild": (16.2, -11.46, -3.7),
    "skips": (7.53, 0.65, 2.49),
    "draw_twos": (-5.31, 2.96, 11.22),
    "colours": (-4.25, 2.99, -9.12),
    "spread": (-4.49, 3.26, -3.22),
    "in_colour": (0.36, -3.35, 8.47),
    "stuck": (11.81, 17.6, -11.05),
    "follow": (10.76, -0.92, 9.58),
    "follow_bare": (-8.73, 2.7, 1.06),
    "faces": (-2.59, 2.83, -13.85),
    "twins": (-8.73, 0.62, -7.96),
    "stranded": (0.0, -3.7, -13.56),
    "nearly_out": (4.07, 0.81, 4.13),
    "follow_out": (10.36, -5.03, 2.02),
    "colour_stays": (4.56, -5.92, 8.57),
    "threat_stuck": (27.71, 31.57, 14.38),
    "answers": (4.0, 6.9, 0.24),
    "has_colour": (-1.26, -2.7, -0.52),
}

# Two seats, under `must_play`.
DUEL_FORCED: Final[Weights] = {
    "shed": (-4.44, 1.3, -3.16),
    "idle": (-3.69, -0.13, -4.47),
    "given": (-6.63, 6.18, -6.29),
    "threat": (-16.12, -20.26, -15.28),
    "wilds": (10.22, -5.03, -0.59),
    "draw_fours": (9.76, -5.58, 1.63),
    "any_wild": (7.13, -6.75, -1.48),
    "skips": (6.85, 2.77, 3.84),
    "draw_twos": (2.45, -1.15, 6.17),
    "colours": (-6.62, -4.08, -9.69),
    "spread": (-3.39, -1.88, -4.5),
    "in_colour": (-0.87, -2.52, 3.39),
    "stuck": (8.62, 19.3, -0.31),
    "follow": (9.76, 6.7, 8.87),
    "follow_bare": (-4.07, 2.05, 1.33),
    "faces": (-4.23, -2.6, -9.19),
    "twins": (-5.58, -2.78, -4.42),
    "stranded": (-0.81, -1.03, -7.36),
    "nearly_out": (-0.66, -4.44, -1.62),
    "follow_out": (3.34, -1.63, 0.58),
    "colour_stays": (1.66, -8.52, 9.2),
    "threat_stuck": (12.03, 13.54, 5.29),
    "answers": (3.29, 6.1, 1.42),
    "has_colour": (0.08, 0.4, 1.12),
}

# Three seats or more.
CROWD: Final[Weights] = {
    "shed": (0.92, 5.56, 7.55),
    "idle": (2.96, -3.44, -5.5),
    "given": (-5.88, 6.76, -0.95),
    "threat": (-15.17, -12.8, -10.82),
    "wilds": (11.44, 4.28, 1.23),
    "draw_fours": (9.38, -2.7, 1.43),
    "any_wild": (8.61, 1.08, 0.45),
    "skips": (3.0, -1.42, -0.66),
    "draw_twos": (0.26, -7.09, -0.04),
    "colours": (0.15, -3.94, -6.32),
    "spread": (-1.69, -3.21, -7.07),
    "in_colour": (1.58, 1.69, 2.02),
    "stuck": (7.18, 8.22, 3.27),
    "follow": (5.15, 6.28, 7.75),
    "follow_bare": (-4.97, 0.05, 2.54),
    "faces": (0.46, -0.96, -5.72),
    "twins": (-4.07, -0.16, -2.32),
    "stranded": (2.09, -4.27, -3.1),
    "nearly_out": (0.42, -2.59, 1.38),
    "follow_out": (1.36, -2.32, 2.35),
    "colour_stays": (0.76, -2.01, 6.0),
    "threat_stuck": (5.66, 6.13, 5.11),
    "answers": (3.98, 1.5, 3.58),
    "has_colour": (-0.06, 1.21, 1.95),
}

# The rest were set by hand. This is for the chance that a partner can follow, over the cards that it holds.
PARTNER_FOLLOWS: Final = 15.0
# For keeping nothing to go out on, and for the share of the hand that `last_card` bars.
STRANDED: Final = -40.0
BARRED_CARD: Final = -10.0
