"""Both tables hold only what can be worked out again, and no names."""

from django.db import models
from django.db.models import Q

from matches.models import Match
from matches.replays.models import Upload


class SeatAnalysis(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+", db_index=False)
    upload = models.ForeignKey(Upload, models.CASCADE, null=True, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()
    version = models.CharField(max_length=64)
    # As the engine gave it.
    result = models.JSONField()
    # The little of it that pages read: `brief.Brief`.
    brief = models.JSONField()
    # Its `sums`, for a profile to add up.
    decisions = models.PositiveIntegerField()
    loss = models.FloatField()
    loss_squared = models.FloatField()
    accuracy = models.FloatField()
    accuracy_squared = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_analysis_a_seat"),
            models.UniqueConstraint(fields=["upload", "number"], name="one_analysis_an_uploaded_seat"),
            models.CheckConstraint(
                condition=Q(match__isnull=True) ^ Q(upload__isnull=True), name="analysis_of_a_match_or_an_upload"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.match_id or self.upload_id}:{self.number}"


class DailyPuzzle(models.Model):
    # In the club's time zone.
    day = models.DateField(primary_key=True)
    # As the engine gave it, hidden cards included.
    puzzle = models.JSONField()

    def __str__(self) -> str:
        return str(self.day)
