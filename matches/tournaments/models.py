"""A tournament's settings and decisions. Results stay in the matches, and standings are worked out from both."""

import secrets
from collections.abc import Iterable
from fractions import Fraction

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from matches.models import Match, RulesField, Seat
from matches.scorepads.models import Scorepad
from matches.tournaments.formats import estimate, recurrence, standings
from matches.tournaments.formats.series import Scale

MAX_PLAYERS = 1000


def between(lowest: int, highest: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(lowest), MaxValueValidator(highest)]


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Format(models.TextChoices):
    SWISS = standings.SWISS, _("Swiss")
    KNOCKOUT = standings.KNOCKOUT, _("Knockout")
    ROUND_ROBIN = standings.ROUND_ROBIN, _("Round robin")
    RACE = standings.RACE, _("Race")


class Stage(models.TextChoices):
    UPCOMING = "upcoming", _("Not started")
    RUNNING = "running", _("Under way")
    FINISHED = "finished", _("Finished")


class Repeats(models.TextChoices):
    WEEKLY = recurrence.WEEKLY, _("Every week")
    MONTHLY = recurrence.MONTHLY, _("Every month, on the same date")
    MONTHLY_WEEKDAY = recurrence.MONTHLY_WEEKDAY, _("Every month, on the same weekday")


def default_series_points() -> list[int]:
    return [25, 20, 16, 13, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2]


class Series(models.Model):
    """Tournaments whose places add up. Its table is worked out whenever it is read."""

    name = models.CharField(pgettext_lazy("of a tournament", "Name"), max_length=100)
    points = models.JSONField(default=default_series_points)
    rest = models.FloatField(_("Points for every lower place"), default=1)
    best = models.PositiveSmallIntegerField(_("Results that count"), default=0, validators=between(0, 1000))

    class Meta:
        verbose_name = verbose_name_plural = _("Series")
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:series", args=[self.pk])

    @property
    def scale(self) -> Scale:
        return Scale([Fraction(str(value)) for value in self.points], Fraction(str(self.rest)), self.best)


class Tournament(models.Model):
    name = models.CharField(pgettext_lazy("of a tournament", "Name"), max_length=100)
    starts_at = models.DateTimeField(_("Start time"), default=timezone.now)
    time_zone = models.CharField(_("Time zone"), max_length=64, default="UTC")
    format = models.CharField(_("Format"), max_length=12, choices=Format, default=Format.SWISS)
    rules = RulesField()
    table_size = models.PositiveSmallIntegerField(_("Seats at a table"), default=4, validators=between(2, 10))
    rounds = models.PositiveSmallIntegerField(
        pgettext_lazy("tournament", "Rounds"), default=3, validators=between(1, estimate.MAX_ROUNDS)
    )
    points = models.JSONField(default=list)
    final_size = models.PositiveSmallIntegerField(_("Seats at the final table"), default=0, validators=between(0, 10))
    advance = models.PositiveSmallIntegerField(_("Advance from each table"), default=1, validators=between(1, 9))
    round_minutes = models.PositiveSmallIntegerField(
        _("Time limit, in minutes"), default=0, validators=between(0, estimate.MAX_LIMIT)
    )
    no_show_seconds = models.PositiveIntegerField(
        _("Wait for a no-show, in seconds"), default=300, validators=between(5, 7 * 24 * 3600)
    )
    cap = models.PositiveSmallIntegerField(_("Most players"), default=MAX_PLAYERS, validators=between(2, MAX_PLAYERS))
    self_registration = models.BooleanField(_("Players can register themselves"), default=True)
    late_entry = models.BooleanField(_("Players can still register after the start"), default=True)
    rated = models.BooleanField(_("Rate eligible matches"), default=False)
    real_cards = models.BooleanField(_("Play with real cards"), default=False, db_default=False)
    auto_advance = models.BooleanField(_("Later rounds start by themselves"), default=False)
    break_seconds = models.PositiveIntegerField(
        _("Break between rounds, in seconds"), default=60, validators=between(0, 7 * 24 * 3600)
    )
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="+")
    # Someone who isn't staff has been an organiser, and may still hold its private links.
    had_helpers = models.BooleanField(default=False, db_default=False)
    hidden = models.BooleanField(_("Hide it, as a rehearsal"), default=False, db_default=False)
    stage = models.CharField(_("Status"), max_length=10, choices=Stage, default=Stage.UPCOMING)
    series = models.ForeignKey(
        Series, models.SET_NULL, null=True, blank=True, related_name="tournaments", verbose_name=_("Series")
    )
    # Only the latest edition has the schedule, so deleting that one ends it.
    repeats = models.CharField(_("Repeats"), max_length=16, choices=Repeats, blank=True)
    # The start that the schedule is counted from, if not this one's.
    repeats_from = models.DateTimeField(null=True)
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # Of the standings' rules.
    revision = models.PositiveSmallIntegerField(default=standings.REVISION, db_default=standings.REVISION)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:tournament", args=[self.pk])

    @property
    def announcement(self) -> "Act | None":
        latest = self.acts.filter(kind__in=[Kind.ANNOUNCE, Kind.TAKE_DOWN]).last()
        return latest if latest and latest.kind == Kind.ANNOUNCE else None

    @property
    def matches(self) -> models.QuerySet[Match]:
        """Also those of rounds that were taken back, which no table holds any more."""
        return Match.objects.filter(home_url=self.get_absolute_url())

    @property
    def following(self) -> "Tournament | None":
        return Tournament.objects.filter(previous=self).first() if self.pk else None

    @property
    def team_size(self) -> int:
        return int(self.rules["team_size"])

    @property
    def in_pairs(self) -> bool:
        return self.team_size > 1

    @property
    def sides(self) -> int:
        """How many players, or pairs, meet at a full table."""
        return self.table_size // self.team_size

    def by_side(self, sittings: "Iterable[Sitting]") -> "list[list[Sitting]]":
        """One table's sittings, with partners together."""
        seated = list(sittings)
        sides = len(seated) // self.team_size
        return [seated[side::sides] for side in range(sides)]

    @property
    def scheme(self) -> standings.Scheme:
        return standings.Scheme(
            self.format,
            tuple(Fraction(str(value)) for value in self.points),
            self.advance,
            self.sides,
            self.rounds,
            self.final_size // self.team_size,
            self.rules["target"],
            self.revision,
        )


class EntryStatus(models.TextChoices):
    ENTERED = "entered", _("Registered")
    WAITING = "waiting", _("On the waiting list")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    DISQUALIFIED = "disqualified", _("Disqualified")


class Entrant(models.Model):
    """One row for good: leaving and rejoining keeps the same record, and the same lot."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="entrants")
    listed_name = models.CharField(max_length=40, blank=True)
    # Renamed in this tournament alone, so its tables show `listed_name` in place of the user's.
    renamed = models.BooleanField(default=False, db_default=False)
    email = models.EmailField(blank=True)
    # The private link's secret. Only a guest has one, and only from an organiser.
    key = models.CharField(max_length=32, blank=True)
    status = models.CharField(max_length=12, choices=EntryStatus, default=EntryStatus.ENTERED)
    checked_in = models.BooleanField(default=False)
    # By their own hand, and not by an organiser's. Only then does missing a table cost them rating.
    checked_in_themselves = models.BooleanField(default=False, db_default=False)
    queued_at = models.DateTimeField(default=timezone.now)
    lot = models.PositiveSmallIntegerField()
    # Each of a pair names the other.
    partner = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    asked = models.ForeignKey("self", models.SET_NULL, null=True, related_name="asked_by")
    # Derived, once the tournament has finished.
    place = models.PositiveSmallIntegerField(null=True)
    points = models.FloatField(default=0)

    class Meta:
        ordering = ["queued_at", "id"]
        constraints = [
            # Checked after each statement, so that merging can exchange two entries' users.
            models.UniqueConstraint(
                fields=["tournament", "user"], name="one_entry_a_player", deferrable=models.Deferrable.IMMEDIATE
            ),
            models.UniqueConstraint(fields=["tournament", "lot"], name="lots_differ"),
            models.UniqueConstraint(fields=["key"], condition=~Q(key=""), name="private_links_differ"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:entrant", args=[self.tournament_id, self.pk])

    @property
    def name(self) -> str:
        return self.listed_name or self.user.name

    @property
    def side(self) -> int:
        """The id under which standings and seating know them. A pair goes by whichever of the two entered first."""
        return min(self.pk, self.partner_id or self.pk)

    @property
    def members(self) -> "list[Entrant]":
        return sorted([self, self.partner], key=lambda each: each.pk) if self.partner else [self]

    @property
    def side_name(self) -> str:
        return " & ".join(each.name for each in self.members)

    @property
    def side_status(self) -> EntryStatus:
        """A pair is only as far in as both of them are."""
        return max((EntryStatus(each.status) for each in self.members), key=list(EntryStatus).index)

    @property
    def is_here(self) -> bool:
        return self.status == EntryStatus.ENTERED and self.checked_in

    @property
    def seat_name(self) -> str:
        return self.listed_name if self.renamed else ""

    @property
    def seats(self) -> models.QuerySet[Seat]:
        return Seat.objects.filter(user=self.user_id, match__in=self.tournament.matches)

    @property
    def private_link(self) -> str:
        return reverse("tournaments:private_link", args=[self.key]) if self.key and self.user.is_guest else ""


class Round(models.Model):
    """A draft until it has started."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="drawn_rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    final = models.BooleanField(default=False)
    started_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)
    # When the round's clock was last looked at. A long gap is an outage, which costs the players no time.
    ticked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return round_title(self.number, self.final)


def round_title(number: int, final: bool) -> str:
    if final:
        return gettext("Final")
    return pgettext("tournament", "Round %(number)s") % {"number": number}


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables", db_index=False)
    number = models.PositiveSmallIntegerField()
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="+")
    # With real cards there is no match to say so.
    in_play = models.BooleanField(default=False, db_default=False)
    # Opened when its players ask for one. `scorepad_head` is how much of it the standings have taken in.
    scorepad = models.OneToOneField(Scorepad, models.PROTECT, null=True, related_name="+")
    scorepad_head = models.PositiveIntegerField(default=0, db_default=0)
    # What has yet to happen. Both move on by the length of a pause, and are cleared once they have happened.
    bell_at = models.DateTimeField(null=True)
    no_show_at = models.DateTimeField(null=True)
    rung = models.BooleanField(default=False)
    paused_at = models.DateTimeField(null=True)
    # Until the deal has been noted. The time from here to the deal is not playing time, and is added to the bell's.
    waiting_since = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_table_a_number")]

    def __str__(self) -> str:
        return gettext("Table %(number)d") % {"number": self.number}


class Forfeit(models.TextChoices):
    NO_SHOW = "no_show", _("No-show")
    DISQUALIFIED = "disqualified", _("Disqualified")


class Sitting(models.Model):
    """Where an entrant is in a round. With no table, it is a bye, and the second of a pair has seat 1."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="sittings", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="sittings")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="sittings")
    seat = models.PositiveSmallIntegerField(default=0)
    # In a race, the card points that the player sat down with.
    carried = models.IntegerField(default=0)
    # The table's scorepad leaves out whoever didn't come.
    pad_seat = models.PositiveSmallIntegerField(null=True)
    forfeit = models.CharField(max_length=12, choices=Forfeit, blank=True)

    class Meta:
        ordering = ["seat", "id"]
        constraints = [
            # Deferred, so that two players can change places.
            models.UniqueConstraint(
                fields=["round", "entrant"], name="one_sitting_a_round", deferrable=models.Deferrable.DEFERRED
            )
        ]

    def __str__(self) -> str:
        return self.entrant.name


class Kind(models.TextChoices):
    CREATE = "create", _("Created the tournament")
    EDIT = "edit", _("Changed the settings")
    ENTER = "enter", _("Entered")
    COME_BACK = "come_back", _("Came back")
    PAIR = "pair", _("Made a pair")
    UNPAIR = "unpair", _("Parted a pair")
    IMPORT = "import", _("Imported a list")
    CHECK_IN = "check_in", _("Checked in")
    WITHDRAW = "withdraw", _("Withdrew")
    RENAME = "rename", _("Renamed a player")
    NEW_LINK = "new_link", _("Gave a new private link")
    DRAW = "draw", _("Drew the seating")
    SWAP = "swap", _("Swapped two players")
    START = "start", _("Started the round")
    DEAL = "deal", _("Dealt without waiting")
    ANNOUNCE = "announce", _("Announced")
    TAKE_DOWN = "take_down", _("Took the announcements down")
    PAUSE = "pause", _("Paused play")
    RESUME = "resume", _("Resumed play")
    ADD_TIME = "add_time", _("Added time")
    OUTAGE = "outage", _("Gave back the time lost to an outage")
    BELL = "bell", _("Rang the bell")
    NO_SHOW = "no_show", _("Recorded a no-show")
    DISQUALIFY = "disqualify", _("Disqualified a player")
    REINSTATE = "reinstate", _("Reinstated a player")
    END = "end", _("Ended a table on its totals")
    RESULT = "result", _("Handed in a result")
    REOPEN = "reopen", _("Took a result back, and played on")
    CORRECT = "correct", _("Corrected a result")
    VOID = "void", _("Voided a result")
    TAKE_BACK = "take_back", _("Took back a round")
    FINISH = "finish", _("Finished the tournament")
    MERGE = "merge", _("Merged two records")
    REPEAT = "repeat", _("Made the next edition")


class Act(models.Model):
    """Who did what, when and why. A table's latest result, correction or voiding overrules the earlier.

    When a round is taken back, its tables go, and their acts name them in `details` instead.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="acts")
    at = models.DateTimeField(default=timezone.now)
    # Nobody, when the clock acted.
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    table = models.ForeignKey(Table, models.RESTRICT, null=True, related_name="acts")
    entrant = models.ForeignKey(Entrant, models.RESTRICT, null=True, related_name="+")
    other = models.ForeignKey(Entrant, models.RESTRICT, null=True, related_name="+")
    reason = models.CharField(max_length=500, blank=True)
    details = models.JSONField(default=dict)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_kind_display()


class PendingOrder(models.Model):
    """An order that is on the record, and has yet to reach this table's match."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="pending_orders")
    act = models.ForeignKey(Act, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.table}: {self.act}"
