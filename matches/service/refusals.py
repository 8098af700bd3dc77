"""The engine's refusals, in the players' words."""

from django.utils.translation import gettext_lazy as _

from engine import Malformed, Refusal
from matches.common.errors import Refused

RULE_TEXTS = {
    "table_moved": _("Too late: the table moved first. It cost you nothing."),
    "hand_changed": _("Too late: that player has called, or their hand has changed."),
    "seen_ahead": _("“seen” is later than the match's last sequence number."),
    "not_your_turn": _("It isn't your turn."),
    "not_held": _("You don't hold that card, or not that many of it."),
    "no_match": _("A card must match the colour, the number or the symbol, or be a wild."),
    "guard": _("At this table, a Wild or the other kind of draw card can't go on a draw card."),
    "stacking": _("You owe cards, and this table's stacking rule doesn't let that card pass them on."),
    "drawn_card_only": _("After drawing, you may play only the card that you drew."),
    "one_drawn_card": _("After drawing, you may play only one card."),
    "not_a_twin": _("Only the exact twin of the top card can jump in."),
    "jump_in_off": _("This table plays without jump-ins."),
    "jump_closed": _("Nobody can jump in once the next move has been made."),
    "own_card": _("You can't jump in on your own card."),
    "twins_off": _("This table plays one card at a time."),
    "colour_needed": _("Name a colour."),
    "colour_first": _("The starting wild needs its colour first."),
    "no_colour_to_choose": _("There is no colour to choose now."),
    "swap_target_needed": _("A 7 swaps hands: choose another player who is still in."),
    "must_play": _("At this table you can't draw while you hold a card that fits."),
    "already_drew": _("You have drawn already: play that card or pass."),
    "draw_first": _("You can pass only after drawing."),
    "challenge_off": _("This table plays without challenges."),
    "nothing_to_challenge": _("There is no Wild Draw Four for you to challenge."),
    "not_owed": _("Your hand doesn't need a call of UNO."),
    "already_called": _("You have called UNO already."),
    "other_seat_needed": _("Choose another player at this table."),
    "not_catchable": _("That player can't be caught now."),
    "too_early": _("Too early: that player still has a moment to call."),
    "nothing_to_be_ready_for": _("There is nothing to get ready for now."),
    "closing": _("The last card is down: only a jump-in counts now."),
    "round_over": _("The round is over."),
    "match_over": _("The match is over."),
    "not_started": _("The match hasn't started yet."),
    "set_aside": _("The server has set this match aside after an error. An admin can put it back."),
    "left": _("You are out of this match."),
    "eliminated": _("You are eliminated, and can stay to watch."),
    "partner": _("You can't catch your partner."),
    "no_wild": _("At this table you can't go out on a wild."),
    "number": _("At this table you can go out only on a number card."),
    "paused": _("The match is paused."),
    "not_paused": _("No organiser has paused this match."),
    "bell_rung": _("The bell has rung already."),
    "not_due": _("The time isn't up yet."),
    "no_such_seat": _("There is no such seat at this table."),
    "unknown_command": _("There is no such command."),
}

PROBLEM_TEXTS = {
    "missing": _("“%(field)s” is missing."),
    "unknown": _("“%(field)s” is not a known field."),
    "bad_value": _("“%(field)s” has an impossible value. Allowed: %(allowed)s"),
    "too_many_cards": _("The number of seats times the hand size must be at most %(allowed)s."),
    "uneven_teams": _("The seats must make two or more whole teams of %(allowed)s."),
}


def by_the_rules(refusal: Refusal) -> Refused:
    status = 400 if refusal.code == "invalid" else 409
    return Refused(refusal.code, RULE_TEXTS[refusal.rule], status, rule=refusal.rule)


def malformed(error: Malformed) -> Refused:
    message = PROBLEM_TEXTS[error.problem] % {"field": error.field, "allowed": error.allowed}
    return Refused("invalid", message, 400)
