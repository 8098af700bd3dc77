"""Matches, their seats, and the log that is the truth about them."""

import json
import secrets
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from engine.rules import DEFAULTS, with_defaults
from engine.shuffle import commitment
from matches.built_in_bots import BOT_NAMES, CHARACTERS

# A turn this long or longer makes a slow game, whose players come and go.
SLOW_SECONDS = 600


def new_id() -> str:
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(10))


def new_key() -> str:
    return secrets.token_urlsafe(12)


def new_secret() -> str:
    return secrets.token_hex(32)


class Status(models.TextChoices):
    OPEN = "open", _("Waiting for players")
    RUNNING = "running", _("In play")
    PAUSED = "paused", _("Paused")
    FINISHED = "finished", _("Finished")
    ABANDONED = "abandoned", _("Abandoned")


LIVE = (Status.OPEN, Status.RUNNING, Status.PAUSED)


class Origin(models.TextChoices):
    TABLE = "table", _("Table")
    QUEUE = "queue", _("Rated queue")
    TOURNAMENT = "tournament", _("Tournament")
    BRANCH = "branch", _("Practice")


class Stake(models.TextChoices):
    """Whether a seat's player is rated, if the match is. Nobody loses rating at a table that they never asked for."""

    RATING = ""
    # Someone else checked them in.
    IF_THEY_COME = "if_they_come"
    # And they had not come when they were struck off, or when the match was rated.
    NONE = "none"


class RulesField(models.JSONField):
    """`Rules.as_json()`. An option that was added after a row was stored reads as having its default.

    A query must ask for the same, as in `rules__with_defaults__target=500`.
    """

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        stored = super().from_db_value(value, expression, connection)
        return with_defaults(stored) if isinstance(stored, dict) else stored

    def deconstruct(self) -> Any:
        # The column is plain JSON, and migrations keep seeing it as it was stored.
        name, _path, args, kwargs = super().deconstruct()
        return name, "django.db.models.JSONField", args, kwargs


@RulesField.register_lookup
class WithDefaults(models.Transform):
    lookup_name = "with_defaults"

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **kwargs: Any) -> Any:
        stored, params = compiler.compile(self.lhs)
        return f"(%s::jsonb || {stored})", (json.dumps(DEFAULTS), *params)


class ClubLadder(models.Model):
    """A ladder that staff have published. Its rules never change, and it is never deleted: logs name it by its key."""

    NAME_LENGTH = 60

    name = models.CharField(max_length=NAME_LENGTH)
    rules = RulesField()
    published_at = models.DateTimeField(auto_now_add=True)
    retired_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        return f"club-{self.pk}"


class Match(models.Model):
    id = models.CharField(primary_key=True, max_length=10, default=new_id, editable=False, db_collation="C")
    created_at = models.DateTimeField(auto_now_add=True)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    origin = models.CharField(max_length=12, choices=Origin, default=Origin.TABLE)
    size = models.PositiveSmallIntegerField(help_text=_("The number of seats."))
    rules = RulesField()
    hints = models.BooleanField(default=True)
    public = models.BooleanField(default=True)
    # Its free seats are for those who are invited, as in a challenge, even if it is public.
    reserved = models.BooleanField(default=False, db_default=False, editable=False)
    # One person against bots. Pages show no clock, and nobody is told that it is their turn.
    untimed = models.BooleanField(default=False, db_default=False, editable=False)
    # What the host asked for. `ladder` says what the match counts for, once its players are known.
    rated = models.BooleanField(default=False)
    ladder = models.CharField(max_length=20, blank=True)
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    invite_key = models.CharField(max_length=20, default=new_key, editable=False)
    share_key = models.CharField(max_length=20, blank=True, editable=False)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="rematch_of")
    # The ids of users whom the host removed, and who can't sit down again.
    removed = models.JSONField(default=list, editable=False)
    # Where play begins, if not from a first deal. Row 1 of the log takes it over.
    opening = models.JSONField(null=True, editable=False)
    # Where the table page leads back to, such as its tournament.
    home_url = models.CharField(max_length=200, blank=True)
    # Before the deal of seats that were given out: how long players are awaited, and whether an organiser has paused.
    wait_ends_at = models.DateTimeField(null=True, editable=False)
    on_hold = models.BooleanField(default=False, db_default=False, editable=False)

    # Derived from the log, and written with each of its rows.
    head = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    due_at = models.BigIntegerField(null=True, help_text=_("When the server next acts, in milliseconds."))
    # Derived from the log once it has ended, together with the seats' results.
    ended_at = models.DateTimeField(null=True)

    fault = models.TextField(blank=True, help_text=_("Why the server has set this match aside."))
    voided_at = models.DateTimeField(null=True, blank=True)
    voided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    void_reason = models.TextField(blank=True)

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            # Serves the sweep and the lobby. `due_at` is in no index, so that a move updates its match in place.
            models.Index(fields=["status"], condition=Q(ended_at__isnull=True), name="match_not_ended"),
            # Serves rating, which looks for matches that ended lately.
            models.Index(fields=["ended_at"], condition=~Q(ladder=""), name="match_rated"),
            # Serves the home page's recent results.
            models.Index(fields=["-ended_at"], condition=Q(public=True, ended_at__isnull=False), name="match_results"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("tables:table", args=[self.id])

    @property
    def over(self) -> bool:
        return self.status not in LIVE

    @property
    def is_race(self) -> bool:
        """A race's table plays one round of cards, from the totals that its players bring."""
        return bool(self.opening and self.opening.get("bell"))

    @property
    def sides(self) -> int:
        """How many were placed: each team, and each leaver alone. Prefetch its seats."""
        seats = self.seats.all()
        teams = self.size // self.rules["team_size"]
        return len({seat.number % teams for seat in seats if not seat.left}) + sum(seat.left for seat in seats)

    @property
    def slow(self) -> bool:
        return self.rules["turn_seconds"] >= SLOW_SECONDS and not self.untimed

    @property
    def commitment(self) -> str:
        return commitment(self.secret)


class Seat(models.Model):
    """A place at a table that a user or a built-in bot has taken. Empty seats have no row."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats", db_index=False)
    bot = models.CharField(max_length=20, blank=True)
    # What a tournament's organiser renamed the player to, where the user's own name was not theirs to change.
    # For a built-in bot, its character.
    shown_as = models.CharField(max_length=40, blank=True, db_default="")
    entropy = models.CharField(max_length=64, blank=True)
    # The first deal waits a moment for a browser that has yet to add its randomness.
    awaits_entropy = models.BooleanField(default=False)
    # The seat was given to a person, and the first deal waits for them to arrive.
    awaited = models.BooleanField(default=False, db_default=False)
    # For a player who went before the deal: the command that takes them out of the match as soon as it has a log.
    leaves_by = models.CharField(max_length=12, blank=True, db_default="")
    stake = models.CharField(max_length=12, choices=Stake, blank=True, default=Stake.RATING, db_default="")
    arrived_at = models.DateTimeField(null=True)
    online_until = models.DateTimeField(null=True)

    # Derived from the log once it has ended. An abandoned match has no places.
    ended_at = models.DateTimeField(null=True)
    place = models.PositiveSmallIntegerField(null=True)
    total = models.IntegerField(default=0)
    left = models.BooleanField(default=False)
    rounds = models.PositiveIntegerField(default=0)
    rounds_won = models.PositiveIntegerField(default=0)
    best_round = models.IntegerField(default=0)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_a_player"),
            models.CheckConstraint(condition=Q(user__isnull=True) ^ Q(bot=""), name="seat_has_a_user_or_a_bot"),
        ]
        # Serves a player's history and profile, newest first.
        indexes = [models.Index(fields=["user", "-ended_at"], name="seat_history")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return (self.shown_as or self.user.name) if self.user else str(BOT_NAMES.get(self.bot, self.bot))

    @property
    def short_name(self) -> str:
        """What pages and sentences say. A built-in bot's `name` is its level."""
        return str(CHARACTERS[self.character]) if self.bot else self.name

    @property
    def face(self) -> str:
        return self.user.face if self.user else f"bot-{self.character}"

    @property
    def character(self) -> str:
        """A built-in bot's. One that was seated without a character goes by its seat."""
        return self.shown_as or list(CHARACTERS)[self.number]

    @property
    def won(self) -> bool:
        """At a race's table, places rest on totals from other tables."""
        return bool(self.rounds_won) if self.match.is_race else self.place == 1


class Entry(models.Model):
    """One accepted command and all that it caused. The database refuses to change or delete it."""

    pk = models.CompositePrimaryKey("match", "seq")
    match = models.ForeignKey(Match, models.PROTECT, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    at = models.BigIntegerField()
    actor = models.CharField(max_length=10, db_collation="C")
    command_id = models.CharField(max_length=64, null=True, db_collation="C")  # noqa: DJ001 (NULLs never collide)
    command = models.JSONField()
    events = models.JSONField()
    deals = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "actor", "command_id"], name="a_command_counts_once")]
        # Finds the start of the round that holds a sequence number, which is where replay begins.
        indexes = [models.Index(fields=["match", "seq"], condition=Q(deals=True), name="entry_deals")]

    def __str__(self) -> str:
        return f"{self.match_id}:{self.seq}"


class Pulse(models.Model):
    """The one row that says when the sweep and a web process were last alive, and when the last outage ended."""

    swept_at = models.BigIntegerField(db_default=0)
    served_at = models.BigIntegerField(db_default=0)
    recovered_at = models.BigIntegerField(db_default=0)
    # When the service will have been back for as long as it was down.
    made_up_at = models.BigIntegerField(db_default=0)

    def __str__(self) -> str:
        return str(self.swept_at)
