"""A tournament's settings and decisions. Results stay in the matches, and standings are worked out from both."""

from matches.tournaments.models.acts import Act, Kind, PendingOrder
from matches.tournaments.models.entrants import Entrant, EntryStatus, new_key
from matches.tournaments.models.rounds import Forfeit, Round, Sitting, Table, round_title
from matches.tournaments.models.tournament import (
    MAX_PLAYERS,
    Format,
    Repeats,
    Series,
    Stage,
    Tournament,
    default_series_points,
)

__all__ = [
    "MAX_PLAYERS",
    "Act",
    "Entrant",
    "EntryStatus",
    "Forfeit",
    "Format",
    "Kind",
    "PendingOrder",
    "Repeats",
    "Round",
    "Series",
    "Sitting",
    "Stage",
    "Table",
    "Tournament",
    "default_series_points",
    "new_key",
    "round_title",
]
