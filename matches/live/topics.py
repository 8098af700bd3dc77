"""What a page can follow. The page's socket tells it when one of these has changed, and it fetches its parts again."""

import zlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.core import signing
from django.http import HttpRequest

# Which one of a topic's things is meant, such as a tournament's id. It must survive JSON.
Key = tuple[Any, ...]

TOPICS: dict[str, "Topic"] = {}


class Go(NamedTuple):
    """In place of facts: the page should give way to another."""

    url: str


@dataclass(frozen=True, eq=False)
class Topic:
    """`facts` gives, for each key, values that differ whenever a page would. It is asked about all the keys that a
    process's pages follow at once, every second and after a ring, but never within `gap_seconds` of the last time.

    Pages are pinged every `ping_seconds`. `present` is told of the keys whose pages answered, and when they were asked.
    A page is pinged every second while `hurry` holds of its facts.
    """

    name: str
    facts: Callable[[Collection[Key]], Mapping[Key, object]]
    gap_seconds: float = 0
    ping_seconds: float = 10
    present: Callable[[Collection[Key], datetime], None] | None = None
    hurry: Callable[[object], bool] | None = None

    def __post_init__(self) -> None:
        TOPICS[self.name] = self


def version_of(facts: object) -> str:
    return str(zlib.crc32(repr(facts).encode()))


def follow(request: HttpRequest, topic: Topic, *key: Any) -> None:
    """Call it before reading what the page shows, so that no change can fall between the two."""
    if "X-Live-Part" not in request.headers:
        follow_from(request, topic, key, topic.facts([key]).get(key))


def follow_from(request: HttpRequest, topic: Topic, key: Key, facts: object) -> None:
    """For a page that shows the facts themselves, and so has read them."""
    followed(request)[topic.name] = (key, version_of(facts))


def follow_from_nothing(request: HttpRequest, topic: Topic, *key: Any) -> None:
    """For a page that shows the topic as having no facts, and so reads none. If it has some, the socket says so."""
    followed(request)[topic.name] = (key, version_of(None))


def followed(request: HttpRequest) -> dict[str, tuple[Key, str]]:
    found: dict[str, tuple[Key, str]] = request.META.setdefault("uno.followed", {})
    return found


def _salt() -> str:
    """Closing the site to outsiders voids the permits that they got while it was public."""
    return "matches.live.topics" + ("" if settings.UNO_ACCESS == "public" else ".members")


def permit(request: HttpRequest) -> str:
    """Lets this user's socket follow what the page does, and nothing else."""
    return signing.dumps([request.user.pk, {name: key for name, (key, _) in followed(request).items()}], salt=_salt())


def read_permit(text: str) -> tuple[int | None, dict[Topic, Key]]:
    """Raises BadSignature. A page from before an upgrade may name a topic that is no more."""
    user_id, keys = signing.loads(text, salt=_salt())
    return user_id, {TOPICS[name]: tuple(key) for name, key in keys.items() if name in TOPICS}


# For a page that shows nothing live, but must hear at once that its reader's log-in has ended.
LOG_IN = Topic("log_in", lambda keys: {}, gap_seconds=60)
