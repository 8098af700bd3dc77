"""Playing on from here: a practice match from a position of one that is over."""

from django.utils.translation import gettext as _

from engine.decide.opening import position_of
from engine.state import State
from matches import store
from matches.accounts.models import User
from matches.common import limits
from matches.common.errors import Refused
from matches.models import Match, Origin
from matches.replays.services.recordings import MatchRecording
from matches.service import lobby


def position(source: MatchRecording, seq: int) -> State:
    source.require_over()
    if not 1 <= seq < source.head:
        raise Refused("invalid", _("Choose a position before the end of the match."), 400)
    return store.state_at(source.id, seq)


def start(source: MatchRecording, state: State, seat: int, user: User, bot: str, *, browser: bool = False) -> Match:
    if seat not in state.staying:
        raise Refused("invalid", _("Choose a seat that was still in the match at this position."), 400)
    limits.spend("table", user.pk)
    return lobby.seat_match(
        [user if number == seat else bot for number in range(len(state.hands))],
        state.rules,
        origin=Origin.BRANCH,
        # Its first row holds every card of the position.
        public=source.match.public,
        hints=source.match.hints,
        opening={"position": position_of(state), "branch": {"match": source.id, "seq": state.seq}},
        host=user,
        browser=browser,
    )
