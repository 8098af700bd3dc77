"""Who is signed in with which session cookie, for many at once."""

from collections.abc import Collection

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from matches.accounts import names
from matches.accounts.models import User


def users_for(keys: Collection[str]) -> dict[str, User]:
    """As `django.contrib.auth.get_user` would find them, but in two queries."""
    stored = Session.objects.filter(session_key__in=list(filter(names.storable, keys)), expire_date__gt=timezone.now())
    decode = SessionStore().decode
    sessions = {key: decode(data) for key, data in stored.values_list("session_key", "session_data")}
    ids = {key: int(session[SESSION_KEY]) for key, session in sessions.items() if SESSION_KEY in session}
    users = User.objects.filter(is_active=True).in_bulk(ids.values())
    return {
        key: user
        for key, id in ids.items()
        if (user := users.get(id))
        and constant_time_compare(sessions[key].get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())
    }
