from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from matches.common.errors import Refused
from matches.models import new_key


class Job(models.Model):
    """A call of a function that a worker is to make. The row is the truth: no message has to arrive."""

    id = models.CharField(primary_key=True, max_length=20, default=new_key, editable=False, db_collation="C")
    created_at = models.DateTimeField(db_default=Now())
    function = models.CharField(max_length=200)
    arguments = models.JSONField()
    language = models.CharField(max_length=20)
    # Asking again with the same key gives the same job.
    key = models.CharField(max_length=64, blank=True)
    # Jobs of one series run one at a time, oldest first.
    series = models.CharField(max_length=64)
    # Tried until it succeeds, and never turned away.
    must_finish = models.BooleanField(default=False)

    not_before = models.DateTimeField(db_default=Now())
    attempts = models.PositiveIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(default=0)
    finished_at = models.DateTimeField(null=True)
    result = models.JSONField(null=True)
    # The code, message and status of what it was refused with.
    error = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key"], condition=~Q(key=""), name="one_job_a_key")]

    def __str__(self) -> str:
        return self.id

    @property
    def refusal(self) -> Refused | None:
        return Refused(*self.error) if self.error else None


class Piece(models.Model):
    """Part of a job's file, gzipped. No statement carries much, so none holds up the web process."""

    pk = models.CompositePrimaryKey("job", "number")
    job = models.ForeignKey(Job, models.CASCADE, related_name="pieces", db_index=False)
    number = models.PositiveIntegerField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"{self.job_id}:{self.number}"


class Worker(models.Model):
    """The last sign of life from any process that serves a queue, or from beat."""

    name = models.CharField(primary_key=True, max_length=40)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
