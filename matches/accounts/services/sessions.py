"""Who is signed in with which session cookie, for many at once."""

from collections.abc import Collection

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models.functions import Now
from django.utils.crypto import constant_time_compare

from matches.accounts import names
from matches.accounts.models import User
from matches.common.built_once import BuiltOnce

_stored = BuiltOnce(
    lambda keys: Session.objects.filter(pk__in=keys, expire_date__gt=Now()).values_list("pk", "session_data"), "text"
)
_active = BuiltOnce(lambda ids: User.objects.filter(pk__in=ids, is_active=True))


def users_for(keys: Collection[str]) -> dict[str, User]:
    """As `django.contrib.auth.get_user` would find them, but in two queries."""
    decode = SessionStore().decode
    sessions = {key: decode(data) for key, data in _stored(key for key in keys if names.storable(key))}
    ids = {key: int(session[SESSION_KEY]) for key, session in sessions.items() if SESSION_KEY in session}
    users = {user.pk: user for user in _active(ids.values())}
    return {
        key: user
        for key, id in ids.items()
        if (user := users.get(id))
        and constant_time_compare(sessions[key].get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())
    }
