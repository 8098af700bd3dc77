from django.db import models


class Worker(models.Model):
    """The last sign of life from any process that serves a queue, or from beat."""

    name = models.CharField(primary_key=True, max_length=40)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
