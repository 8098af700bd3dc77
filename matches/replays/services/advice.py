"""Where the strong bot would have played otherwise, knowing only what the seat knew."""

from random import Random
from typing import Any, Final, TypedDict

from engine.bots import Bot, make_bot
from engine.cards import is_wild
from engine.log import Row
from engine.offers import Offer
from engine.state import State
from engine.views import redact, view
from matches.replays.services.recordings import Recording

DECISIONS: Final = ("play", "jump_in", "draw", "pass", "challenge", "choose_colour")
PAGE: Final = 250


class Difference(TypedDict):
    """`seq` is the move's own number. `advised` is None where the bot would not have jumped in."""

    seq: int
    seat: int
    played: dict[str, Any]
    advised: Offer | None


def page(recording: Recording, after: int, seat: int | None = None) -> list[Difference]:
    """The differences among the next `PAGE` sequence numbers, for one seat or for all."""
    recording.require_over()
    if after >= recording.head:
        return []
    seats = range(len(recording.players)) if seat is None else [seat]
    bots: dict[str, Bot] = {}
    found: list[Difference] = []
    before = State()
    deal = max(seq for seq in recording.deals() if seq <= max(after, 1))
    for row, step in recording.steps(deal, after + PAGE):
        if row.seq > after and row.actor in bots and row.command.get("type") in DECISIONS:
            found += _compare(bots[row.actor], before, row)
        bots = bots or {str(each): make_bot("strong", step.state.rules, each, Random()) for each in seats}
        for bot in bots.values():
            bot.observe([redact(event, bot.seat) for event in row.events])
        before = step.state
    return found


def _compare(bot: Bot, before: State, row: Row) -> list[Difference]:
    seen = view(before, bot.seat)
    seen["options"] = [option for option in seen["options"] if option["type"] in DECISIONS]
    # Seeded by the position, so that the advice is the same on every visit.
    bot.rng.seed(row.seq)
    choice = bot.choose(seen)
    if choice and _same(choice, row.command):
        return []
    return [{"seq": row.seq, "seat": bot.seat, "played": _bare(row.command), "advised": choice and _bare(choice)}]


def _same(choice: Offer, command: dict[str, Any]) -> bool:
    if "card" not in choice:
        return all(command.get(name) == value for name, value in choice.items())
    # On one's own turn, playing the top card's twin and jumping in with it come to the same.
    return (
        command["type"] in ("play", "jump_in")
        and (command.get("card"), command.get("count", 1)) == (choice["card"], choice["count"])
        and (not is_wild(choice["card"]) or command.get("colour") == choice["colour"])
        and ("target" not in choice or command.get("target") == choice["target"])
    )


def _bare(command: dict[str, Any]) -> dict[str, Any]:
    return {name: command[name] for name in ("type", "card", "count", "colour", "target") if name in command}
