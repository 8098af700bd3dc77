"""Removing what nobody will use again."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q
from django.db.models.fields.reverse_related import ManyToOneRel
from django.utils import timezone

from matches.accounts.models import Invitation, User

GUEST_GRACE = timedelta(days=7)


def clean_up() -> None:
    SessionStore.clear_expired()
    Invitation.objects.filter(expires_at__lt=timezone.now()).delete()
    delete_unused_guests()


def delete_unused_guests() -> None:
    """A guest is unused if nothing in any app refers to them: no seat, table, entry in a tournament or upload."""
    since = timezone.now() - GUEST_GRACE
    unused = User.objects.filter(Q(last_login=None) | Q(last_login__lt=since), is_guest=True, date_joined__lt=since)
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            referrers = relation.field.model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
            unused = unused.filter(~Exists(referrers))
    for pk in list(unused.values_list("pk", flat=True)):
        try:
            with transaction.atomic():
                unused.filter(pk=pk).delete()
        except IntegrityError:
            continue  # They sat down at this very moment.
