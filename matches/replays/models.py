"""Uploaded exports. They live apart from matches, so that no ladder, history or sweep can ever meet one."""

from django.conf import settings
from django.db import models

from matches.models import new_key


class Upload(models.Model):
    # Whoever has this key can watch: uploads are listed nowhere else.
    id = models.CharField(primary_key=True, max_length=20, default=new_key, editable=False, db_collation="C")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="uploads")
    header = models.JSONField()
    started = models.JSONField()
    size = models.PositiveIntegerField(db_default=0)  # The file's, in bytes.

    def __str__(self) -> str:
        return self.id


class UploadedRound(models.Model):
    """The rows from one deal up to the next, so that seeking reads one round and not the whole match."""

    pk = models.CompositePrimaryKey("upload", "first_seq")
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="rounds", db_index=False)
    first_seq = models.PositiveIntegerField()
    rows = models.JSONField()

    def __str__(self) -> str:
        return f"{self.upload_id}:{self.first_seq}"
