"""A tournament's settings, and the series that it belongs to."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from matches.models import Match, RulesField
from matches.tournaments.formats import estimate, recurrence, standings
from matches.tournaments.formats.series import Scale
from matches.tournaments.models.acts import Act, Kind

if TYPE_CHECKING:
    from matches.tournaments.models.rounds import Sitting

MAX_PLAYERS = 1000


def between(lowest: int, highest: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(lowest), MaxValueValidator(highest)]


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
    def announcement(self) -> Act | None:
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
