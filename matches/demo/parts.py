"""One function for each app, which fills it through its own services. Later ones use what earlier ones made."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from django.urls import reverse

from engine import PRESETS
from matches import club, store
from matches.accounts.faces import FACES
from matches.accounts.models import User
from matches.accounts.services import appearance
from matches.analysis.services import analyses, puzzles
from matches.chat import services as chat
from matches.chat.models import Message
from matches.clubhouse.services import challenges
from matches.clubhouse.services import settings as club_settings
from matches.demo.cast import GUESTS, SEATS, Cast
from matches.ladder.services import publishing, rating, seasons
from matches.models import Match, Origin
from matches.moderation.services import reports
from matches.people.models import Person
from matches.people.services import claims
from matches.scorepads.services import agreeing, opening, roles, scoring
from matches.service import access, lobby
from matches.tournaments.models import Repeats, Series, Tournament
from matches.tournaments.services import entries, planning, repeating, rounds
from matches.tournaments.services import series as series_service


def clubhouse(cast: Cast) -> None:
    """Leaves alone any settings that staff have saved."""
    if not club.current().saved_at:
        club_settings.save(own_name="Demo Club", welcome="Bots played every match here. Log in to see the clubhouse.")
    for player, face in zip(cast.players, FACES, strict=False):
        appearance.change(player, "", face)
    challenger = User.objects.create_user("demo-challenger")
    appearance.change(challenger, "Demo challenger", "penguin")
    asked = [user for user in User.objects.order_by("pk") if access.may_challenge(challenger, user)][: SEATS - 1]
    asked = asked or [User.objects.create_user("demo-member")]
    challenges.make(challenger, asked, cast.rules, rated=False, public=True, hints=True)
    cast.sights["The club's settings"] = reverse("clubhouse:settings")


def ladder(cast: Cast) -> None:
    seasons.open_season("Demo season", seasons.today() + timedelta(days=90))
    matches = []
    for _ in range(cast.ladder_rounds):
        order = cast.random.sample(cast.players, len(cast.players))
        for first in range(0, len(order), SEATS):
            matches.append(lobby.seat_match(order[first : first + SEATS], cast.rules, origin=Origin.QUEUE, rated=True))
    cast.play(matches)
    rating.rate_waiting()
    cast.sights["The bot accounts' ladder"] = f"{reverse('ladder:ladder')}?ladder=party-bots"


def club_ladder(cast: Cast) -> None:
    rules = replace(cast.rules, target=min(200, cast.rules.target), seven_zero=True)
    published = publishing.publish("Lunch break", rules)
    tables = [cast.random.sample(cast.players, SEATS) for _ in range(cast.ladder_rounds)]
    cast.play([lobby.seat_match(players, rules, rated=True) for players in tables])
    rating.rate_waiting()
    cast.sights["A club ladder"] = f"{reverse('ladder:ladder')}?ladder={published.key}-bots"


def tournaments(cast: Cast) -> None:
    settings = {"name": "Demo cup (played by bots)", "rules": cast.rules.as_json(), "rated": True}
    settings |= {"no_show_seconds": 86_400, "rounds": cast.swiss_rounds, "final_size": SEATS}
    cup = planning.create(cast.organiser, settings)
    for player in cast.players:
        entries.enter(cup, cast.organiser, player)
    for _ in range(cast.swiss_rounds + 1):
        _play_round(cast, cup)
    rounds.finish(cup, cast.organiser)
    rating.rate_waiting()
    cast.sights["A tournament"] = cup.get_absolute_url()


def _play_round(cast: Cast, cup: Tournament) -> None:
    round = rounds.start(cup, cast.organiser, rounds.draft(cup, cast.organiser).number)
    cast.play([table.match for table in round.tables.all() if table.match])


def series(cast: Cast) -> None:
    """The cup, and a weekly tournament that two players enter from the roster."""
    year = series_service.save(Series(), {"name": "Demo league", "best": 5})
    for cup in Tournament.objects.all():
        series_service.put_in(cup, cast.organiser, year)
    rules = replace(cast.rules, target=min(200, cast.rules.target)).as_json()
    settings = {"name": "Demo weekly (played by bots)", "rules": rules, "rounds": 1, "no_show_seconds": 86_400}
    weekly = planning.create(cast.organiser, {**settings, "series": year, "repeats": Repeats.WEEKLY})
    for player in cast.players[: -len(GUESTS)]:
        entries.enter(weekly, cast.organiser, player)
    for name in GUESTS:
        entries.enter_guest(weekly, cast.organiser, name)
    _play_round(cast, weekly)
    rounds.finish(weekly, cast.organiser)
    following = repeating.repeat(weekly, cast.organiser)
    for name in GUESTS:
        entries.enter_guest(following, cast.organiser, name)
    cast.sights |= {"A series": year.get_absolute_url(), "Next week's tournament": following.get_absolute_url()}


def scorepads(cast: Cast) -> None:
    """Copies the hands of a match that the bots played: whole, and again without its last round."""
    match = Match.objects.filter(origin=Origin.QUEUE).earliest("created_at")
    users = [seat.user for seat in match.seats.all() if seat.user]
    played = [(end["winner"], end["hands"]) for end in store.round_endings(match.id) if end["winner"] is not None]
    for title, entered in (("A scorepad", played), ("A scorepad in play", played[:-1])):
        pad = opening.open_sheet(users[0], [opening.Player(user) for user in users], cast.rules)
        for number, (winner, hands) in enumerate(entered):
            scoring.add_round(roles.find(users[0], pad.pk), str(number), winner, [hand or 0 for hand in hands])
        if entered == played:
            agreeing.confirm(roles.find(users[1], pad.pk))
        cast.sights[title] = pad.get_absolute_url()


def analysis(cast: Cast) -> None:
    match = Match.objects.filter(origin=Origin.QUEUE).earliest("created_at")
    analyses.ask(analyses.Subject("match_id", match.id, match.size), "demo")
    puzzles.ask(puzzles.today())
    cast.sights["Was it luck?"] = reverse("replays:match", args=[match.id])
    cast.sights["The daily puzzle"] = reverse("analysis:puzzle")


def people(cast: Cast) -> None:
    claims.ask(Person.objects.get(name=GUESTS[-1]), cast.players[-1])
    cast.sights["The roster, for staff"] = reverse("people:roster")


def moderation(cast: Cast) -> None:
    reporter, player = cast.players[0], cast.players[-1]
    match = player.seats.filter(match__public=True).latest("pk").match
    said = chat.say(access.viewer_of(player, match.id), player, {"text": "Cheap cards for sale, ask me how!"})
    reports.make(reporter, Message.objects.get(pk=said["id"]), "An advertisement, made up for the demo.", match)
    cast.sights["A report, for staff to decide"] = reverse("moderation:queue")


def notifications(cast: Cast) -> None:
    """Chats, devices and mailboxes can't be made up, so this gives whoever connects their own a game to hear of."""
    host = User.objects.create_user("demo-slow-player")
    table = lobby.create(host, 2, replace(PRESETS["classic"], turn_seconds=86_400))
    cast.sights |= {
        "A slow game that wants a player": table.get_absolute_url(),
        "Your own notifications": reverse("notifications:own"),
        "The group chat, for staff": reverse("notifications:group"),
    }


PARTS: list[Callable[[Cast], None]] = [
    ladder,
    club_ladder,
    tournaments,
    series,
    scorepads,
    analysis,
    people,
    moderation,
    clubhouse,
    notifications,
]
