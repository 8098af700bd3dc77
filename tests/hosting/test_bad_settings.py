"""A bad setting is a LaunchError, which `manage.py` shows as one line. It names the setting and quotes no secret."""

import pytest
from psycopg.conninfo import conninfo_to_dict

from tests.fixtures.settings import read_settings
from uno_site.launcher import LaunchError

BAD = [
    ("base", "DATABASE_URL", "postgresql://ann:hunter/two@db/uno"),
    ("base", "DATABASE_URL", "postgresql://ann:2468/hunter@db/uno"),
    ("base", "DATABASE_URL", "postgresql://ann:two@hunter@db/uno"),
    ("base", "DATABASE_URL", "postgresql://ann:two@hunter/2468@db/uno"),
    ("base", "DATABASE_URL", "postgresql://ann:hunter%zz@db/uno"),
    ("base", "DATABASE_URL", "postgresql://ann:hunter%ff@db/uno"),
    ("base", "DATABASE_URL", "dbname=uno password=two hunter"),
    ("base", "REDIS_URL", "redis://:hunter/two@cache"),
    ("base", "REDIS_URL", "redis://:hunter#two@cache"),
    ("base", "REDIS_URL", "redis://:2468/hunter@cache"),
    ("base", "REDIS_URL", "redis://:2468?hunter@cache"),
    ("base", "REDIS_URL", "redis://:[hunter]@cache"),
    ("base", "REDIS_URL", ":hunter@cache"),
    ("accounts", "UNO_SMTP_URL", "smtp://ann:hunter"),
    ("accounts", "UNO_SMTP_URL", "ann:hunter@mail"),
    ("accounts", "UNO_SMTP_URL", "smtp://ann:hunter@mail:99999"),
    ("accounts", "UNO_SMTP_URL", "smtp://ann:hunter牌@mail"),
    ("accounts", "UNO_ACCESS", "hunter"),
    ("accounts", "UNO_GUESTS", "hunter"),
    ("accounts", "UNO_SIGNUP", "hunter"),
    ("security", "UNO_PUBLIC_URL", "https://ann:[hunter]@uno.example.org"),
    ("play", "UNO_BOT_PACE_MS", "hunter"),
    ("backups", "UNO_BACKUP_DIR", "hunter"),
    ("backups", "UNO_BACKUP_KEEP", "0"),
    ("backups", "UNO_BACKUP_HOURS", "hunter"),
]


@pytest.mark.parametrize(("part", "name", "value"), BAD)
def test_a_bad_value_is_named_and_never_quoted(part, name, value):
    with pytest.raises(LaunchError, match=name) as raised:
        read_settings(part, **{name: value})
    assert "hunter" not in str(raised.value)
    assert "2468" not in str(raised.value)
    assert raised.value.__context__ is None


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ann:a%2Fb%40c@db:5433/uno",
        "postgresql://ann:a#b?c@one:5432,two:5433/uno",
        "postgresql://db/uno?user=ann@server&password=a@b/c",
        "postgresql:///uno?host=/run/user@1/postgresql",
        "host=@abstract dbname=uno password='a/b@c'",
    ],
)
def test_every_form_that_libpq_takes_reaches_it_whole(url):
    used = conninfo_to_dict(read_settings("base", DATABASE_URL=url)["DATABASE_CONNINFO"])
    assert used.items() >= conninfo_to_dict(url).items()


@pytest.mark.parametrize(
    "url", ["rediss://ann:a%2Fb@cache:6380/1", "redis://:a@b@cache", "redis://cache?password=a@b", "unix:///run/r@1"]
)
def test_every_form_of_a_redis_address_is_taken(url):
    assert read_settings("base", REDIS_URL=url)["REDIS_URL"] == url
