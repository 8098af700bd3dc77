"""What the viewer draws: each sequence number's view and events, through one pair of eyes."""

from typing import Any, Final

from matches import access
from matches.replays.recordings import Recording

PAGE: Final = 250


def page(recording: Recording, seat: str | None, after: int) -> list[dict[str, Any]]:
    eyes = recording.viewer.looking_as(seat)
    if after >= recording.head:
        return []
    return [
        {"seq": state.seq, "events": access.events(events, eyes), "view": access.view(state, eyes)}
        for _, (state, events) in recording.steps(after + 1, after + PAGE)
    ]
