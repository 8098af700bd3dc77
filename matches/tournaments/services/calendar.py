"""Tournaments as an iCalendar file."""

from collections.abc import Callable
from datetime import UTC, timedelta

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from icalendar import Calendar, Event, vText

from matches.tournaments.formats import estimate
from matches.tournaments.models import EntryStatus, Kind, Tournament

MOST_EVENTS = 200
# Until people have registered, the length is that of a field of this size.
USUAL_PLAYERS = 8
LONGEST = timedelta(hours=12)


def as_ics(tournaments: QuerySet[Tournament], title: str, absolute: Callable[[str], str]) -> bytes:
    """With a `title`, some programs make a calendar of the file. Without, they add its events to the user's own."""
    calendar = Calendar()
    calendar.add("prodid", "-//UNO Club//Tournaments//EN")
    calendar.add("version", "2.0")
    if title:
        calendar.add("x-wr-calname", vText(title))
    players = Count("entrants", filter=Q(entrants__status=EntryStatus.ENTERED))
    shown = tournaments.annotate(players=players).order_by("-starts_at")[:MOST_EVENTS]
    edited = Tournament.objects.filter(pk__in=[each.pk for each in shown], acts__kind=Kind.EDIT)
    edits = dict(edited.values_list("pk").annotate(Count("acts")))
    for tournament in shown:
        url, start = absolute(tournament.get_absolute_url()), tournament.starts_at.astimezone(UTC)
        event = Event()
        # The same event under every address of the site, so that a calendar updates it and doesn't add a second.
        event.add("uid", salted_hmac(__name__, str(tournament.pk)).hexdigest())
        event.add("sequence", edits.get(tournament.pk, 0))
        event.add("dtstamp", timezone.now())
        event.add("dtstart", start)
        event.add("dtend", start + _length(tournament, tournament.players))
        event.add("summary", tournament.name)
        event.add("description", f"{tournament.get_format_display()}\n{url}")
        event.add("url", url)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _length(tournament: Tournament, players: int) -> timedelta:
    settings = {**vars(tournament), "players": players if players > 1 else USUAL_PLAYERS}
    return min(timedelta(minutes=estimate.minutes(estimate.Plan.of(settings, tournament.rules))), LONGEST)
