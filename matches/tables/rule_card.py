"""A table's options in plain words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from engine.rules import OPTIONS, PRESETS, Rules

PRESET_NAMES = {"party": pgettext_lazy("preset", "Party"), "classic": pgettext_lazy("preset", "Classic")}


@dataclass(frozen=True)
class Line:
    topic: str
    text: str
    # Whether it departs from the preset that these rules are closest to.
    house: bool


def rules_name(rules: Rules) -> str:
    return str(PRESET_NAMES[rules.preset]) if rules.preset else _("House rules")


def nearest_preset(rules: Rules) -> str:
    return min(PRESETS, key=lambda name: sum(getattr(rules, o) != getattr(PRESETS[name], o) for o in OPTIONS))


def duration(seconds: int) -> str:
    """In the largest unit that keeps it exact."""
    if seconds and seconds % 86400 == 0:
        return ngettext("%(count)d day", "%(count)d days", seconds // 86400) % {"count": seconds // 86400}
    if seconds and seconds % 3600 == 0:
        return ngettext("%(count)d hour", "%(count)d hours", seconds // 3600) % {"count": seconds // 3600}
    if seconds and seconds % 60 == 0:
        return ngettext("%(count)d minute", "%(count)d minutes", seconds // 60) % {"count": seconds // 60}
    return ngettext("%(count)d second", "%(count)d seconds", seconds) % {"count": seconds}


def _short_time(ms: int) -> str:
    return _("%(fraction)s seconds") % {"fraction": f"{ms / 1000:g}"} if ms % 1000 else duration(ms // 1000)


def _cards(count: int) -> str:
    return ngettext("%(count)d card", "%(count)d cards", count) % {"count": count}


def _goal(rules: Rules) -> Iterator[str]:
    yield {
        "collect": _("Go out first to win the value of every other hand. The match ends when someone has %(target)d."),
        "penalty": _(
            "When someone goes out, the others lose the value of their own hands. "
            "The match ends when someone has −%(target)d, and the highest total wins."
        ),
        "zero_sum": _(
            "Go out first to win the value of every other hand, which its holder loses. "
            "The match ends when someone has %(target)d or −%(target)d."
        ),
    }[rules.scoring] % {"target": rules.target}
    yield _("Numbers count their face value, action cards 20, wilds 50.")


def _playing(rules: Rules) -> Iterator[str]:
    yield _("Start with %(cards)s. Match the colour, number or symbol, or play a wild.") % {
        "cards": _cards(rules.hand_size)
    }
    if rules.guard_draw_cards:
        yield _("A Wild can't go on a +2 or a +4.")
        if rules.stacking in ("upward", "any"):
            yield _("Except to stack, a +2 and a +4 can't go on each other.")
        else:
            yield _("A +2 and a +4 can't go on each other.")


def _drawing(rules: Rules) -> Iterator[str]:
    yield _("If you can play, you must.") if rules.must_play else _("You may draw even when you could play.")
    yield {
        "end_turn": _("Drawing a card ends your turn."),
        "may_play": _("Draw one card, then play it if it fits, or pass."),
        "until_playable": _("Draw until a card fits, then play it or pass."),
    }[rules.after_draw]


def _twins(rules: Rules) -> Iterator[str]:
    if rules.twins:
        yield _("Identical cards can go down together, and each takes effect.")
    else:
        yield _("One card at a time, even if you hold two the same.")


def _jumping(rules: Rules) -> Iterator[str]:
    if not rules.jump_in:
        yield _("Nobody plays out of turn.")
        return
    yield _("Hold the very card that someone just played? Play it out of turn, and play goes on from you.")
    if rules.closing_ms:
        yield _("If a round ends on a +2 or a +4, you still have %(time)s to jump in.") % {
            "time": _short_time(rules.closing_ms)
        }


def _stacking(rules: Rules) -> Iterator[str]:
    yield {
        "none": _("A +2 or a +4 can't be passed on in turn: draw the cards and miss your go."),
        "same_kind": _("Pass a +2 on with a +2, or a +4 with a +4. Whoever doesn't draws them all."),
        "upward": _("Pass a +2 on with a +2 or a +4, or a +4 with a +4. Whoever doesn't draws them all."),
        "any": _(
            "Pass a +2 on with a +2 or a +4, or a +4 with a +4 or a +2 of the named colour. "
            "Whoever doesn't draws them all."
        ),
    }[rules.stacking]


def _challenging(rules: Rules) -> Iterator[str]:
    if rules.challenge:
        yield _(
            "You may challenge a +4. If its player could have followed colour, they draw instead; "
            "if not, you draw 2 more."
        )
    else:
        yield _("A +4 can't be challenged.")


def _seven_zero(rules: Rules) -> Iterator[str]:
    if rules.seven_zero:
        yield _("A 7 swaps your hand with a player you choose. A 0 passes every hand one seat on.")


def _calling(rules: Rules) -> Iterator[str]:
    yield _("Call UNO when you hold one card, or only twins.") if rules.twins else _("Call UNO when you hold one card.")
    if rules.uno_penalty:
        yield _("Get caught without calling, and you draw %(cards)s.") % {"cards": _cards(rules.uno_penalty)}
    else:
        yield _("Getting caught costs nothing.")
    if rules.catch_grace_ms:
        yield _("You are safe for the first %(time)s.") % {"time": _short_time(rules.catch_grace_ms)}
    if rules.catch_window == "open":
        yield _("You can be caught until you call.")
    else:
        yield _("You can be caught only until the next move.")
    if rules.twins:
        yield _("A wrong catch costs %(cards)s.") % {"cards": _cards(max(rules.mistake_penalty, 1))}


def _mistakes(rules: Rules) -> Iterator[str]:
    if rules.mistake_penalty:
        yield _("Playing a card that doesn't fit costs %(cards)s, up to three times a round.") % {
            "cards": _cards(rules.mistake_penalty)
        }
    else:
        yield _("A card that doesn't fit is refused at no cost.")


def _starter(rules: Rules) -> Iterator[str]:
    if rules.starter_wild == "first_player":
        yield _("If a round opens on a Wild, the first player names the colour.")
    else:
        yield _("If a round opens on a Wild, the player before the dealer names the colour.")


def _clock(rules: Rules) -> Iterator[str]:
    yield _("%(time)s a turn; then the server moves for you.") % {"time": duration(rules.turn_seconds)}


TOPICS: list[tuple[object, Callable[[Rules], Iterator[str]]]] = [
    (pgettext_lazy("rule card", "Goal"), _goal),
    (pgettext_lazy("rule card", "Playing"), _playing),
    (pgettext_lazy("rule card", "Drawing"), _drawing),
    (pgettext_lazy("rule card", "Twins"), _twins),
    (pgettext_lazy("rule card", "Jump-in"), _jumping),
    (pgettext_lazy("rule card", "Stacking"), _stacking),
    (pgettext_lazy("rule card", "Challenge"), _challenging),
    ("7-0", _seven_zero),
    ("UNO", _calling),
    (pgettext_lazy("rule card", "Mistakes"), _mistakes),
    (pgettext_lazy("rule card", "First card"), _starter),
    (pgettext_lazy("rule card", "Clock"), _clock),
]
HINTS = {
    True: gettext_lazy("Cards that don't fit are dimmed, and can't be played by mistake."),
    False: gettext_lazy("No hints: it is up to you to see what fits."),
}


def lines(rules: Rules, hints: bool | None = None) -> list[Line]:
    preset = PRESETS[nearest_preset(rules)]
    card = [
        Line(str(topic), " ".join(sentences).replace("。 ", "。"), not rules.preset and sentences != list(say(preset)))
        for topic, say in TOPICS
        if (sentences := list(say(rules)))
    ]
    if hints is not None:
        card.append(Line(_("Hints"), str(HINTS[hints]), house=False))
    return card
