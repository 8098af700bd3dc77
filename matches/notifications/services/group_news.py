"""What the group is told, as things stand when it is sent. It reads no log and no key, so it can give none away."""

from collections.abc import Callable, Iterable
from typing import Any
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils import formats
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine import Rules
from matches.ladder.models import Season
from matches.ladder.services import standings
from matches.models import Match, Status
from matches.notifications.channels import Line
from matches.notifications.markup import inert
from matches.outbox.models import Kind, Message
from matches.service import ladders
from matches.tables.options.amounts import duration
from matches.tables.rule_card import in_brief
from matches.tournaments.models import Stage, Tournament

PODIUM = 3
MOST_NAMED = 5  # Places can be shared.


def table_open(message: Message) -> Line | None:
    # A rematch's seats are kept for its players.
    match = Match.objects.filter(id=message.subject, status=Status.OPEN, public=True, rematch_of=None).first()
    if match is None or match.host is None or not (free := match.size - match.seats.count()):
        return None
    text = ngettext(
        "%(name)s is waiting for %(count)d more player: %(rules)s, %(time)s a turn.",
        "%(name)s is waiting for %(count)d more players: %(rules)s, %(time)s a turn.",
        free,
    )
    rules = Rules(**match.rules)
    words = {"rules": in_brief(rules), "time": duration(rules.turn_seconds)}
    return Line(text % {"name": inert(match.host.name), "count": free, **words}, match.get_absolute_url())


def many_tables(count: int) -> Line:
    text = ngettext("%(count)d table is waiting for players.", "%(count)d tables are waiting for players.", count)
    return Line(text % {"count": count}, "/")


def tournament_open(message: Message) -> Line | None:
    if not (tournament := Tournament.objects.filter(pk=message.subject, hidden=False, stage=Stage.UPCOMING).first()):
        return None
    if tournament.self_registration:
        text = _("“%(name)s” is open for registration. It starts on %(time)s.")
    else:
        text = _("A new tournament, “%(name)s”, starts on %(time)s.")
    start = tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone))
    time = f"{formats.date_format(start, 'MONTH_DAY_FORMAT')} {start:%H:%M} ({tournament.time_zone})"
    return Line(text % {"name": inert(tournament.name), "time": time}, tournament.get_absolute_url())


def tournament_start(message: Message) -> Line | None:
    if not (tournament := Tournament.objects.filter(pk=message.subject, hidden=False).first()):
        return None
    return Line(_("“%(name)s” has started.") % {"name": inert(tournament.name)}, tournament.get_absolute_url())


def podium(message: Message) -> Line | None:
    if not (tournament := Tournament.objects.filter(pk=message.subject, hidden=False).first()):
        return None
    best = tournament.entrants.filter(place__lte=PODIUM).select_related("user").order_by("place")
    places = _places((each.place, each.side_name) for each in best if each.pk == each.side)
    words = {"name": inert(tournament.name), "places": places}
    return Line((_("“%(name)s” has finished. %(places)s") % words).strip(), tournament.get_absolute_url())


def season_end(message: Message) -> Line | None:
    """With the top of the people's ladder that had the most players."""
    if not (season := Season.objects.filter(pk=message.subject).first()):
        return None
    for_people = [each for each in ladders.every().values() if not each.for_bots]
    ladder = max(for_people, key=lambda each: standings.listed(each, season).count())
    best: list[Any] = list(standings.ranked(standings.listed(ladder, season)).select_related("user")[:PODIUM])
    text = _("The season “%(name)s” has ended.") % {"name": inert(season.name)}
    if best:
        places = _places((each.rank, each.user.name) for each in best)
        text += " " + _("%(ladder)s: %(places)s") % {"ladder": inert(ladder.label), "places": places}
    return Line(text, reverse("ladder:ladder", query={"ladder": ladder.id, "season": season.pk}))


def test(message: Message) -> Line:
    return Line(_("This is a test. The club's news will arrive here."), "/")


def _places(best: Iterable[tuple[int | None, str]]) -> str:
    medals = dict(enumerate("🥇🥈🥉", 1))
    return " ".join(f"{medals[place or PODIUM]} {inert(name)}" for place, name in best)


WORDS: dict[str, Callable[[Message], Line | None]] = {
    Kind.TABLE_OPEN: table_open,
    Kind.TOURNAMENT_OPEN: tournament_open,
    Kind.TOURNAMENT_START: tournament_start,
    Kind.PODIUM: podium,
    Kind.SEASON_END: season_end,
    Kind.TEST: test,
}
