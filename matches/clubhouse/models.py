"""Who is online, and who has been asked to play."""

from django.db import models

from matches.accounts.models import User
from matches.models import Match


class Presence(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    # In no index, so that the frequent writes are made in place.
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user_id}: {self.seen_at}"


class Answer(models.TextChoices):
    ACCEPTED = "accepted"
    DECLINED = "declined"


class Challenge(models.Model):
    """A seat that is kept for one member at the challenger's table. It lapses when that table starts or closes."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    challenger = models.ForeignKey(User, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    answer = models.CharField(max_length=8, choices=Answer, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="challenged_once_a_table")]

    def __str__(self) -> str:
        return f"{self.challenger_id} challenges {self.user_id}"
