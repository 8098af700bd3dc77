"""What a frame gains on a socket with `social=1`, so that the table's scripts need no rules and no sentences."""

from collections.abc import Sequence
from typing import Any, Final

from django.utils.translation import gettext_lazy as _

from engine import State, attempts
from engine.views import SeenEvent
from matches.service import pace
from matches.service.refusals import RULE_TEXTS
from matches.service.sentences import MISFITS, PAUSES, Narrator

_TOO_LATE_TO_JUMP: Final = _("You can't jump in on your own card, nor once someone has moved.")
# A refusal answers a command. These answer a tap on a card, which may have meant a play or a jump-in.
_REASONS: Final = {
    **RULE_TEXTS,
    **MISFITS,
    "paused": PAUSES["organiser"],
    "colour_first": _("Name the colour first."),
    "jump_in_off": RULE_TEXTS["not_your_turn"],
    "not_a_twin": _("It isn't your turn, and only the very same card as the top card can jump in."),
    "own_card": _TOO_LATE_TO_JUMP,
    "jump_closed": _TOO_LATE_TO_JUMP,
}


def additions(
    state: State, seen: list[SeenEvent], seat: int | None, names: Sequence[str], race: bool = False
) -> dict[str, Any]:
    return {
        "sentences": list(map(Narrator(names, pace.is_deserted(state), race, seat).sentences, seen)),
        # A set position is where play begins: no tap can have been aimed at a table before it.
        "moved": state.moved_seq == state.seq and all(event["type"] != "position_set" for event in seen),
        "choices": _choices(state, seat),
    }


def _choices(state: State, seat: int | None) -> dict[str, Any]:
    if seat is None:
        return {"cards": {}, "may_try_draw": False, "sure_catches": [], "wrong_catch": 0}
    laying = attempts.to_lay(state, seat)
    reasons = {rule: str(_REASONS[rule]) for rule in {attempt.rule for attempt in laying.values()} if rule}
    return {
        "cards": {
            card: {"fits": rule is None, "ways": ways, "reason": rule and reasons[rule]}
            for card, (ways, rule) in laying.items()
        },
        "may_try_draw": attempts.may_try_draw(state, seat),
        "sure_catches": attempts.sure_catches(state, seat),
        "wrong_catch": max(1, state.rules.mistake_penalty),
    }
