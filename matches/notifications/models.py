"""The site's key for push, and notes on seats. A seat's notes have no constraint, so they cost its table nothing."""

from django.db import models

from matches.models import Seat


class PushKey(models.Model):
    """The one VAPID key. Every subscription is bound to it, so it is kept where backups and all machines find it."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "Push key"


class TurnMark(models.Model):
    """How far a slow match's log has been read for a seat, and the deadline of the last turn that it was told of."""

    seat = models.OneToOneField(Seat, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+")
    head = models.PositiveIntegerField(default=0)
    deadline = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.pk}:{self.head}"


class HiddenTab(models.Model):
    """The seat's page may be connected, but it is in the background."""

    seat = models.OneToOneField(Seat, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+")

    def __str__(self) -> str:
        return str(self.pk)
