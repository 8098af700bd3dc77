"""A log as one person may see it. Every route of this app reads logs through `of_match` or `of_upload`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import NotRequired, TypedDict, cast
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from engine import Rules
from engine.events import MatchStarted
from engine.log import Row, Step, replay, skip_to_deal
from matches import store
from matches.common.errors import Refused
from matches.models import Match, Seat, Status
from matches.replays.models import Upload
from matches.replays.services import sides, uploads
from matches.replays.services.sides import Side
from matches.service import access
from matches.service.namesakes import told_apart


class Player(TypedDict):
    name: str
    face: NotRequired[str | None]
    bot: str | None
    bot_label: NotRequired[str | None]
    is_bot: bool


class Recording(ABC):
    id: str
    # Names the routes that serve it, after "replays:".
    prefix: str
    head: int
    over: bool
    secret: str
    viewer: access.Viewer
    share: str = ""

    @property
    @abstractmethod
    def started(self) -> MatchStarted: ...

    @property
    @abstractmethod
    def players(self) -> list[Player]: ...

    @abstractmethod
    def rows(self, after: int = 0, until: int | None = None) -> Iterator[Row]: ...

    @abstractmethod
    def deals(self) -> list[int]:
        """The sequence numbers at which rounds begin."""

    @property
    def api_names(self) -> list[str]:
        """As in an export, where a built-in bot goes by its level."""
        return [player["name"] for player in self.players]

    @cached_property
    def is_race(self) -> bool:
        return next(self.rows(until=1)).events[-1]["type"] == "bell_rung"

    @cached_property
    def rules(self) -> Rules:
        """The log lacks the options that came after it."""
        return Rules(**self.started["rules"])

    @cached_property
    def sides(self) -> list[Side]:
        return sides.of(self.rules, self.started["seats"])

    def team_of(self, seat: int) -> str:
        """Its name, or nothing where there are no partners."""
        return next(side.team for side in self.sides if seat in side.seats)

    def label(self, seat: int) -> str:
        name, team = self.players[seat]["name"], self.team_of(seat)
        return f"{name} ({team})" if team else name

    def steps(self, first: int, last: int) -> Iterator[tuple[Row, Step]]:
        """From `first` to `last`. Replay starts at that round's deal, so a late seek costs what an early one does."""
        deal = max(seq for seq in self.deals() if seq <= first)
        rows = list(self.rows(deal - 1, min(last, self.head)))
        dealt = skip_to_deal(self.started, deal, rows[0].at, rows[0].events)
        steps = [Step(dealt, rows[0].events), *replay(rows[1:], dealt)]
        return zip(rows[first - deal :], steps[first - deal :], strict=True)

    def require_over(self) -> None:
        if not self.over:
            raise Refused("not_now", _("This opens once the match is over, because it shows hidden cards."), 409)

    def url(self, name: str) -> str:
        query = f"?{urlencode({'share': self.share})}" if self.share else ""
        return reverse(f"replays:{self.prefix}{name}", args=[self.id]) + query


class MatchRecording(Recording):
    prefix = ""

    def __init__(self, viewer: access.Viewer, share: str) -> None:
        self.match = match = viewer.match
        self.id, self.head, self.over, self.secret = match.id, match.head, match.over, match.secret
        self.viewer, self.is_race = viewer, match.is_race
        self.share = share if share == match.share_key else ""

    @cached_property
    def started(self) -> MatchStarted:
        return cast(MatchStarted, next(self.rows(until=1)).events[0])

    @cached_property
    def seats(self) -> list[Seat]:
        return list(self.match.seats.select_related("user"))

    @cached_property
    def players(self) -> list[Player]:
        names = told_apart([seat.short_name for seat in self.seats])
        return [
            {
                "name": name,
                "face": seat.face or None,
                "bot": seat.bot or None,
                "bot_label": seat.name if seat.bot else None,
                "is_bot": not seat.user or seat.user.is_bot,
            }
            for seat, name in zip(self.seats, names, strict=True)
        ]

    @property
    def api_names(self) -> list[str]:
        return told_apart([seat.name for seat in self.seats])

    def rows(self, after: int = 0, until: int | None = None) -> Iterator[Row]:
        return iter(store.rows(self.id, after, self.head if until is None else until))

    def deals(self) -> list[int]:
        return store.deals(self.id)


class UploadRecording(Recording):
    prefix = "upload_"
    over = True

    def __init__(self, upload: Upload) -> None:
        self.upload = upload
        self.id, self.head, self.secret = upload.id, upload.header["last_seq"], upload.header["secret"]
        # Anyone who has its link watches it as they would a finished match.
        self.viewer = access.Viewer(Match(size=upload.started["seats"], status=Status.FINISHED), None)

    @property
    def started(self) -> MatchStarted:
        return cast(MatchStarted, self.upload.started)

    @property
    def players(self) -> list[Player]:
        listed = self.upload.header["players"]
        names = told_apart([each["name"] for each in listed])
        return [{"name": name, "bot": None, "is_bot": each["bot"]} for each, name in zip(listed, names, strict=True)]

    def rows(self, after: int = 0, until: int | None = None) -> Iterator[Row]:
        first = max(seq for seq in self.deals() if seq <= after + 1)
        last = self.head if until is None else until
        rounds = self.upload.rounds.filter(first_seq__range=(first, last)).order_by("first_seq")
        return (Row(*row) for each in rounds for row in each.rows if after < row[0] <= last)

    def deals(self) -> list[int]:
        return list(self.upload.rounds.order_by("first_seq").values_list("first_seq", flat=True))


def of_match(user: access.Visitor, match_id: str, share: str = "") -> MatchRecording:
    viewer = access.viewer_of(user, match_id, share)
    if not viewer.match.head:
        raise Refused("not_now", _("No card has been dealt at this table."), 409)
    return MatchRecording(viewer, share)


def of_upload(upload_id: str) -> UploadRecording:
    upload = uploads.kept().filter(pk=upload_id).first()
    if upload is None:
        raise uploads.gone()
    return UploadRecording(upload)


def find(user: access.Visitor, share: str, match_id: str = "", upload_id: str = "") -> Recording:
    """For the routes that serve both kinds."""
    return of_upload(upload_id) if upload_id else of_match(user, match_id, share)
