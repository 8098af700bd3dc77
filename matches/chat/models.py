from django.conf import settings
from django.db import models

from matches.models import Match

LONGEST_MESSAGE = 200
LONGEST_ID = 64


class Message(models.Model):
    """Either words or a reaction."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    seat = models.PositiveSmallIntegerField()
    # Seats change hands until the deal, so such a message follows its writer, and goes if they do.
    before_deal = models.BooleanField(default=False, db_default=False)
    text = models.CharField(max_length=LONGEST_MESSAGE, blank=True)
    reaction = models.CharField(max_length=20, blank=True)
    # The sender's own id, so that a message sent twice is said once.
    sent_as = models.CharField(max_length=LONGEST_ID)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "user", "sent_as"], name="a_message_is_said_once")]

    def __str__(self) -> str:
        return self.text or self.reaction


class Mute(models.Model):
    """Its user can write in no chat until then."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    until = models.DateTimeField()
    reason = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.reason
