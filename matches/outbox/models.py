"""Messages that wait to be sent, and the addresses and wishes that say where they go."""

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    """The comment says what a message's `subject` is the id of."""

    TABLE_OPEN = "table_open", _("A table wants players")  # a match
    TOURNAMENT_OPEN = "tournament_open", _("A tournament opens")  # a tournament
    TOURNAMENT_START = "tournament_start", _("A tournament starts")
    PODIUM = "podium", _("A tournament's podium")
    SEASON_END = "season_end", _("A season ends")  # a season

    CHALLENGE = "challenge", _("Someone challenges me")  # a match
    TABLE_READY = "table_ready", _("My table is ready")
    TURN = "turn", _("It is my turn in a slow game")
    EVENT_SOON = "event_soon", _("My tournament is about to start")  # a tournament
    SCOREPAD = "scorepad", _("A score of mine with real cards is recorded")  # a scorepad

    TEST = "test", _("A test")


FOR_THE_GROUP = (Kind.TABLE_OPEN, Kind.TOURNAMENT_OPEN, Kind.TOURNAMENT_START, Kind.PODIUM, Kind.SEASON_END)
FOR_A_MEMBER = (Kind.CHALLENGE, Kind.TABLE_READY, Kind.EVENT_SOON, Kind.TURN, Kind.SCOREPAD)


class Channel(models.TextChoices):
    CHAT = "chat"
    PUSH = "push"
    MAIL = "mail"


class Outcome(models.TextChoices):
    SENT = "sent"
    NEEDLESS = "needless"  # It was no longer true or wanted, or its reader was looking.
    GIVEN_UP = "given_up"


class Message(models.Model):
    """One thing to tell one address. It is put into words only when it is sent, so it never says what is stale."""

    kind = models.CharField(max_length=20, choices=Kind)
    subject = models.CharField(max_length=40, blank=True)
    channel = models.CharField(max_length=4, choices=Channel)
    # Never the address itself: a chat's key, a device's id or a user's id.
    address = models.CharField(max_length=20)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(db_default=Now())
    send_at = models.DateTimeField()
    failures = models.PositiveSmallIntegerField(default=0)
    problem = models.CharField(max_length=20, blank=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["send_at"], condition=Q(finished_at=None), name="outbox_unsent"),
            models.Index(fields=["channel", "address"], name="outbox_by_address"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.subject} by {self.channel}"


class Chat(models.Model):
    """A group chat that a superuser added, beside those of `UNO_NOTIFY_URLS`."""

    url = models.CharField(max_length=2000, unique=True)

    def __str__(self) -> str:
        return f"Chat {self.pk}"  # The address is a secret.


class Muted(models.Model):
    """A kind of news that staff keep out of the group chats."""

    kind = models.CharField(primary_key=True, max_length=20, choices=Kind)

    def __str__(self) -> str:
        return self.kind


class Wishes(models.Model):
    """The kinds that a member wants by each channel. Someone with no row is told nothing."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="wishes")
    language = models.CharField(max_length=10)
    push = ArrayField(models.CharField(max_length=20, choices=Kind), default=list)
    mail = ArrayField(models.CharField(max_length=20, choices=Kind), default=list)

    def __str__(self) -> str:
        return str(self.user)


class Device(models.Model):
    """A browser's push subscription."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=40)
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
