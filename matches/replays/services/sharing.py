"""The link that opens a private match to people who didn't play in it."""

from django.utils.translation import gettext as _

from matches.common.errors import Refused
from matches.models import Match, new_key
from matches.replays.services.recordings import MatchRecording
from matches.service import access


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
