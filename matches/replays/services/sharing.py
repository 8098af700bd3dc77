"""The link that opens a private match to people who didn't play in it."""

from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from matches.common.errors import Refused
from matches.models import Match, new_key
from matches.replays.services.recordings import MatchRecording, Recording
from matches.service import access


class Reach(NamedTuple):
    """How far one reader's links to a match go."""

    # Anyone can open them as they are.
    is_open: bool
    may_share: bool
    # What they must carry otherwise, if the reader may pass it on. Staff see a private match, but not its key.
    key: str


def reach(recording: Recording, user: access.Visitor) -> Reach:
    if not isinstance(recording, MatchRecording) or (recording.match.public and access.may_see_club(AnonymousUser())):
        return Reach(True, False, "")
    may_share = recording.over and access.may_share(recording.viewer) and access.may_see_club(user)
    return Reach(False, may_share, recording.match.share_key if may_share else recording.share)


def share(recording: MatchRecording) -> str:
    """The match's key, made if there is none. All its players share the one key."""
    match = _own(recording)
    Match.objects.filter(pk=match.pk, share_key="").update(share_key=new_key())
    match.refresh_from_db(fields=["share_key"])
    return match.share_key


def stop_sharing(recording: MatchRecording) -> None:
    Match.objects.filter(pk=_own(recording).pk).update(share_key="")


def _own(recording: MatchRecording) -> Match:
    if not access.may_share(recording.viewer):
        raise Refused("forbidden", _("Only its players can share a match."), 403)
    recording.require_over()
    return recording.match
