from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from matches.accounts.models import User
from matches.chat.models import LONGEST_MESSAGE
from matches.models import Match

LONGEST_NOTE = 500
LONGEST_REASON = 200


class Report(models.Model):
    """Of a player, or of one of their messages."""

    reporter = models.ForeignKey(User, models.CASCADE, related_name="+")
    player = models.ForeignKey(User, models.CASCADE, related_name="+")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    # Both outlast the message.
    message_id = models.BigIntegerField(null=True)
    text = models.CharField(max_length=LONGEST_MESSAGE, blank=True)
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True)
    closed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "reporter",
                "player",
                Coalesce("message_id", 0),
                condition=models.Q(closed_at=None),
                name="a_report_waits_once",
            )
        ]

    def __str__(self) -> str:
        return self.text or self.note

    def get_absolute_url(self) -> str:
        return reverse("moderation:report", args=[self.pk])


class Kind(models.TextChoices):
    DISMISS = "dismiss", _("Report dismissed")
    DELETE = "delete", _("Message deleted")
    MUTE = "mute", _("Muted")
    UNMUTE = "unmute", _("Mute lifted")
    SUSPEND = "suspend", _("Suspended")
    REINSTATE = "reinstate", _("Suspension lifted")
    PAUSE = "pause", _("Match paused")
    RESUME = "resume", _("Match resumed")
    END = "end", _("Match ended")


class Act(models.Model):
    """The record of something that staff did to a player or a match."""

    kind = models.CharField(max_length=10, choices=Kind)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    player = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="acts")
    until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.get_kind_display()
