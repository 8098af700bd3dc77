from django.db import models


class ScheduledBackup(models.Model):
    """A file that the schedule wrote, or set out to write. It may delete these, and no others."""

    path = models.TextField()
    started_at = models.DateTimeField()
    # Empty until the file is whole. A file of the same name and another size is somebody else's.
    size = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return self.path


class SentForm(models.Model):
    """A form that a browser has sent lately. See `sent_forms`."""

    id = models.CharField(primary_key=True, max_length=64, db_collation="C")
    at = models.DateTimeField(auto_now_add=True, db_index=True)
    # Empty while the form is being handled.
    answer = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.id
