"""An organiser's order, in the one shape that the pages and the API share."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.tournaments.models import Entrant, Table, Tournament
from matches.tournaments.services import entries, naming, pairs, private_links, real_cards, rounds, rulings, taking_back

ON_TABLES = ("pause", "resume", "add_time", "end", "deal")
ON_A_RESULT = ("result", "correct", "void")
ON_AN_ENTRANT = ("admit", "check_in", "withdraw", "disqualify", "reinstate", "new_link", "rename", "unpair")
ON_THE_TOURNAMENT = (
    *("announce", "take_down", "merge", "check_in_all", "pair", "pair_in_order", "pair_at_random"),
    *("draw", "redraw", "swap", "start", "take_back", "finish"),
)
TYPES = (*ON_TABLES, *ON_A_RESULT, *ON_AN_ENTRANT, *ON_THE_TOURNAMENT)
MAX_MINUTES = 600
MAX_CARDS = 100_000


@dataclass(frozen=True)
class Order:
    """`table` is a number within `round`. With none, an order to tables goes to all that are in play."""

    type: str
    reason: str = ""
    round: int = 0
    table: int = 0
    entrants: Sequence[int] = ()
    minutes: int = 5
    places: Sequence[int | None] = ()
    cards: Sequence[int] = ()
    name: str = ""
    browser: bool = False


def carry_out(tournament: Tournament, by: User, order: Order) -> None:
    if order.type in ON_AN_ENTRANT:
        _on_entrant(_entrant(tournament, order), by, order)
    elif order.type == "add_time":
        rulings.add_time(
            tournament, by, _table(tournament, order) if order.table else None, order.reason, order.minutes
        )
    elif order.type in ON_TABLES:
        ruling = {"pause": rulings.pause, "resume": rulings.resume, "end": rulings.end, "deal": rulings.deal}
        ruling[order.type](tournament, by, _table(tournament, order) if order.table else None, order.reason)
    elif order.type == "result":
        real_cards.type_in(_table(tournament, order), by, order.places, order.cards)
    elif order.type == "correct":
        rulings.correct(_table(tournament, order), by, order.reason, order.places, order.cards)
    elif order.type == "void":
        rulings.void(_table(tournament, order), by, order.reason)
    else:
        _on_tournament(tournament, by, order)


def _on_tournament(tournament: Tournament, by: User, order: Order) -> None:
    match order.type:
        case "announce":
            rulings.announce(tournament, by, order.reason)
        case "take_down":
            rulings.take_down(tournament, by)
        case "merge":
            naming.merge(tournament, by, list(order.entrants))
        case "check_in_all":
            entries.check_in_everyone(tournament, by)
        case "pair":
            pairs.pair(tournament, by, list(order.entrants))
        case "pair_in_order" | "pair_at_random":
            pairs.pair_the_rest(tournament, by, at_random=order.type == "pair_at_random")
        case "draw" | "redraw":
            rounds.draft(tournament, by, afresh=order.type == "redraw")
        case "swap":
            rounds.swap(tournament, by, order.round, list(order.entrants))
        case "start":
            rounds.start(tournament, by, order.round, browser=order.browser)
        case "take_back":
            taking_back.take_back(tournament, by, order.round, order.reason)
        case "finish":
            rounds.finish(tournament, by, order.reason)


def _on_entrant(entrant: Entrant, by: User, order: Order) -> None:
    match order.type:
        case "admit":
            entries.enter(entrant.tournament, by, entrant.user)
        case "check_in":
            entries.check_in(entrant, by)
        case "withdraw":
            entries.withdraw(entrant, by, order.reason)
        case "disqualify":
            rulings.disqualify(entrant, by, order.reason)
        case "reinstate":
            rulings.reinstate(entrant, by, order.reason)
        case "new_link":
            private_links.give_new(entrant, by)
        case "rename":
            naming.rename(entrant, by, order.name)
        case "unpair":
            pairs.unpair(entrant, by)


def _table(tournament: Tournament, order: Order) -> Table:
    tables = Table.objects.filter(round__tournament=tournament, round__number=order.round, number=order.table)
    if table := tables.first():
        return table
    raise Refused("not_found", _("That round has no such table."), 404)


def _entrant(tournament: Tournament, order: Order) -> Entrant:
    if len(order.entrants) == 1 and (entrant := tournament.entrants.filter(pk=order.entrants[0]).first()):
        return entrant
    raise Refused("not_found", _("Name one player of this tournament."), 404)
