from django.db import models


class ScheduledBackup(models.Model):
    """A file that the schedule wrote, or set out to write. It may delete these, and no others."""

    path = models.TextField()
    started_at = models.DateTimeField()
    # Empty until the file is whole. A file of the same name and another size is somebody else's.
    size = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return self.path
