"""Scorepads, their seats, and the log that is the truth about them."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from matches.accounts import names
from matches.accounts.models import User
from matches.models import RulesField, new_id, new_key


class PadStatus(models.TextChoices):
    RUNNING = "running", _("In play")
    UNCONFIRMED = "unconfirmed", _("Unconfirmed")
    FINISHED = "finished", _("Finished")
    ABANDONED = "abandoned", _("Abandoned")


class Call(models.TextChoices):
    """What a seat's member is told on any page. The first two ask something of them, and the rest are news."""

    JOIN = "join", _("Join the scorepad, so that your game is rated")
    CONFIRM = "confirm", _("Confirm the score of your game")
    ENDED = "ended", _("The score of your game is recorded")
    CHANGED = "changed", _("The score of your game was changed")
    DECIDED = "decided", _("Staff have decided on the score of your game")


ASKING = (Call.JOIN, Call.CONFIRM)


class Scorepad(models.Model):
    id = models.CharField(primary_key=True, max_length=10, default=new_id, editable=False, db_collation="C")
    created_at = models.DateTimeField(auto_now_add=True)
    # Who opened it. An event's has nobody.
    scorer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    rules = RulesField()
    # What the scorer asked for. `ladder` says what it can count for.
    rated = models.BooleanField(default=False)
    share_key = models.CharField(max_length=20, default=new_key, editable=False)
    # A key of the setting UNO_SCOREPAD_EVENTS.
    event = models.CharField(max_length=20, blank=True)
    title = models.TextField(blank=True)
    home_url = models.CharField(max_length=200, blank=True)

    # Derived from the log, and written with each of its rows.
    head = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=12, choices=PadStatus, default=PadStatus.RUNNING)
    ladder = models.CharField(max_length=20, blank=True)
    rounds = models.PositiveIntegerField(default=0)
    closed = models.BooleanField(default=False)
    disputed = models.BooleanField(default=False)
    ended_at = models.DateTimeField(null=True)
    counted_at = models.DateTimeField(null=True)
    voided_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["counted_at"], condition=Q(counted_at__isnull=False), name="scorepad_counted"),
            models.Index(fields=["created_at"], condition=Q(disputed=True), name="scorepad_disputed"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("scorepads:pad", args=[self.id])


class PadSeat(models.Model):
    """An account, a guest from the roster, or a name alone. The log knows only its number."""

    pad = models.ForeignKey(Scorepad, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="pad_seats")
    shown_as = models.CharField(max_length=names.NICKNAME_LENGTH, blank=True)
    call = models.CharField(max_length=10, choices=Call, blank=True)
    called_at = models.DateTimeField(null=True)

    # Derived from the log, and written with each of its rows.
    place = models.PositiveSmallIntegerField(null=True)
    total = models.IntegerField(default=0)
    rounds_won = models.PositiveIntegerField(default=0)
    points_left = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["pad", "number"], name="one_player_a_pad_seat"),
            models.UniqueConstraint(fields=["pad", "user"], name="one_pad_seat_a_player"),
        ]
        indexes = [models.Index(fields=["called_at"], condition=~Q(call=""), name="pad_seat_called")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """A typed name goes when its scorer's account does."""
        if self.shown_as or self.user is None:
            return self.shown_as or gettext("Player %(number)d") % {"number": self.number + 1}
        return self.user.name

    @property
    def face(self) -> str:
        return self.user.face if self.user else ""


class PadEntry(models.Model):
    """One row of a scorepad's log. The database refuses to change or delete it."""

    pk = models.CompositePrimaryKey("pad", "seq")
    pad = models.ForeignKey(Scorepad, models.PROTECT, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    at = models.BigIntegerField()
    actor = models.CharField(max_length=10, db_collation="C")
    command_id = models.CharField(max_length=64, null=True, db_collation="C")  # noqa: DJ001 (NULLs never collide)
    type = models.CharField(max_length=12)
    data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pad", "actor", "command_id"], name="a_pad_entry_counts_once")]

    def __str__(self) -> str:
        return f"{self.pad_id}:{self.seq}"


class Reason(models.Model):
    """The words that came with a dispute or a decision. They are kept out of the log, so that they can be erased."""

    LENGTH = 200

    pad = models.ForeignKey(Scorepad, models.CASCADE, related_name="reasons")
    seq = models.PositiveIntegerField()
    by = models.ForeignKey(User, models.CASCADE, related_name="+")
    text = models.CharField(max_length=LENGTH)

    def __str__(self) -> str:
        return self.text


class RealCardsLadder(models.Model):
    """A ladder, built in or the club's own, that staff let take real cards."""

    ladder = models.CharField(primary_key=True, max_length=20)

    def __str__(self) -> str:
        return self.ladder
