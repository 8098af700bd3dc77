"""What the parts of the demo share: its accounts, and a way to have matches played."""

from collections.abc import Callable, Sequence
from random import Random

from engine import PRESETS
from matches.accounts.models import User
from matches.demo.playing import play_out
from matches.models import Match

PLAYERS = [
    *("demo-strong-tiger", "demo-strong-crane", "demo-strong-otter"),
    *("demo-basic-panda", "demo-basic-heron", "demo-basic-gecko"),
    *("demo-random-koala", "demo-random-llama"),
]
# Without accounts, on the roster.
GUESTS = ["demo-basic-finch", "demo-random-lama"]
RULES = PRESETS["party"]
SEATS = 4


class Cast:
    """The accounts have no password, so nobody can log in as one. `played` is told of matches as they end."""

    def __init__(self, ladder_rounds: int, swiss_rounds: int, played: Callable[[int], object]) -> None:
        self.ladder_rounds, self.swiss_rounds, self.played = ladder_rounds, swiss_rounds, played
        self.rules, self.random = RULES, Random()
        self.players = [User.objects.create_user(username, is_bot=True) for username in PLAYERS]
        self.organiser = User.objects.create_user("demo-organiser", is_bot=True)
        # What the command tells its user to look at: a path for each title.
        self.sights: dict[str, str] = {}

    def play(self, matches: Sequence[Match]) -> None:
        play_out(matches, self.random, self.played)
