from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from matches.accounts.models import User
from matches.common.built_once import BuiltOnce
from matches.models import Seat
from tests.fixtures.tables import dealt


def test_each_call_gives_what_django_would_for_its_own_keys(db):
    built = []

    def seats(matches):
        built.append(matches)
        return Seat.objects.filter(match__in=matches).select_related("user", "match")

    def shown(found):
        return [(seat.pk, seat.user.username, seat.match.rules, seat.match.created_at) for seat in found]

    once = BuiltOnce(seats, "text")
    one, other = (dealt([["R1"], ["B1"]]).id for _ in range(2))
    for keys, count in (([one], 2), ([other], 2), ([], 0), (["'); --", "%s", one], 2)):
        assert len(once(keys)) == count
        assert shown(once(keys)) == shown(Seat.objects.filter(match__in=keys))
    assert len(built) == 1


def test_threads_keep_to_their_own_keys(transactional_db):
    names = {User.objects.create(username=f"u{number}").pk: f"u{number}" for number in range(4)}
    once = BuiltOnce(lambda ids: User.objects.filter(pk__in=ids).values_list("username", flat=True))

    def read(id):
        try:
            return {name for _ in range(50) for name in once([id])}
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(read, names)) == [{name} for name in names.values()]


def test_a_query_that_would_keep_its_time_is_refused(db):
    with pytest.raises(TypeError, match="keep the time"):
        BuiltOnce(lambda _: User.objects.filter(last_login__lt=timezone.now()))()
