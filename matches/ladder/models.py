"""Seasons, the order in which matches were rated, what that made of each player, and who waits for a match."""

from datetime import date, datetime

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q, Value
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from matches import club
from matches.accounts.models import User
from matches.ladder.skill import PROVISIONAL_MATCHES, Skill, margin, shown
from matches.models import Match
from matches.scorepads.models import Scorepad


class Season(models.Model):
    NAME_LENGTH = 60

    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    opened_at = models.DateTimeField(_("opened"))
    closed_at = models.DateTimeField(_("closed"), null=True)
    # It closes by itself when this day ends, in whichever time zone the club then has.
    last_day = models.DateField(_("last day"), null=True)

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")
        ordering = ["-opened_at"]
        constraints = [
            models.UniqueConstraint(Value(True), condition=Q(closed_at__isnull=True), name="one_open_season")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def first_day(self) -> date:
        return _clubs_day(self.opened_at)

    @property
    def final_day(self) -> date | None:
        """The day on which it ended, or is to end."""
        return min(_clubs_day(self.closed_at), self.last_day or date.max) if self.closed_at else self.last_day

    @property
    def has_run_out(self) -> bool:
        return self._is_over_at(timezone.now())

    def holds(self, match: Match | Scorepad) -> bool:
        """Whether a match that is rated now belongs to this season. A worker may be late to close it."""
        if self.closed_at or match.ended_at is None:
            return False
        return match.ended_at >= self.opened_at and not self._is_over_at(match.ended_at)

    def _is_over_at(self, moment: datetime) -> bool:
        return self.last_day is not None and _clubs_day(moment) > self.last_day


def _clubs_day(moment: datetime) -> date:
    return timezone.localdate(moment, club.current().zone)


class LeftOut(models.Model):
    """A player who was off a season's table when it closed, and so stays off it. A stored decision, as `Result` is."""

    pk = models.CompositePrimaryKey("season", "ladder", "user")
    season = models.ForeignKey(Season, models.CASCADE, related_name="+", db_index=False)
    ladder = models.CharField(max_length=20)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.user_id}: {self.ladder}, {self.season_id}"


class Result(models.Model):
    """A match's or a scorepad's turn in the order of rating. It is a stored decision: all else here follows from it."""

    order = models.BigIntegerField(primary_key=True)
    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="+")
    scorepad = models.OneToOneField(Scorepad, models.CASCADE, null=True, related_name="+")
    season = models.ForeignKey(Season, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(match=None) ^ Q(scorepad=None), name="result_of_a_match_or_a_scorepad")
        ]

    def __str__(self) -> str:
        return self.game.pk

    @property
    def game(self) -> Match | Scorepad:
        game = self.match or self.scorepad
        assert game
        return game


class Standing(models.Model):
    """A player's skill on one ladder, in one season or, with none, for all time."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    ladder = models.CharField(max_length=20)
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="+", db_index=False)
    mu = models.FloatField()
    sigma = models.FloatField()
    matches = models.PositiveIntegerField()

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, self.matches)

    @property
    def rating(self) -> int:
        return shown(self.mu)

    @property
    def margin(self) -> int:
        return margin(self.sigma)

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES


class Rating(Standing):
    """Where a player stands now."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "ladder", "season"], name="one_rating_a_season"),
            models.UniqueConstraint(fields=["user", "ladder"], condition=Q(season=None), name="one_all_time_rating"),
        ]
        indexes = [models.Index(fields=["ladder", "season", "-mu"], name="ladder_order")]

    def __str__(self) -> str:
        return f"{self.user_id}: {self.rating}"


class Change(Standing):
    """Where a player stood after one match, and before it, which is where recomputing from that match starts."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="changes")
    mu_before = models.FloatField()
    sigma_before = models.FloatField()

    class Meta:
        # Serves the rating chart.
        indexes = [models.Index(fields=["user", "ladder", "result"], name="change_history")]

    def __str__(self) -> str:
        return f"{self.user_id}: {self.gain:+}"

    @property
    def rating_before(self) -> int:
        return shown(self.mu_before)

    @property
    def gain(self) -> int:
        return self.rating - self.rating_before


class Ticket(models.Model):
    """A player in the rated queue. Once it has a match, it only remains to tell them."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    ladder = models.CharField(max_length=20)
    size = models.PositiveSmallIntegerField()
    rating = models.IntegerField()
    joined_at = models.DateTimeField()
    heard_at = models.DateTimeField()
    # When opponents were found. The player must be heard from after that to be seated.
    called_at = models.DateTimeField(null=True)
    # The rated matches that the player is in, and beside which they have agreed to be seated.
    beside = ArrayField(models.CharField(max_length=10), default=list, db_default=[])
    # Its ladder was retired. It is kept until it expires, so that the player can be told.
    sent_away = models.BooleanField(default=False, db_default=False)
    # The only one with whom the player will sit. Two tickets that name each other are a pair.
    partner = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    # The partner said no, or left the pair, and is no longer asked.
    declined = models.BooleanField(default=False, db_default=False)
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.user_id}: {self.ladder}, {self.size}"
