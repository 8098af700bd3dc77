"""What the viewer draws: each sequence number's view and events, from one perspective."""

from typing import Any, Final

from matches.replays.services.recordings import Recording
from matches.service import access

PAGE: Final = 250


def page(recording: Recording, seat: str | None, after: int) -> list[dict[str, Any]]:
    perspective = recording.viewer.looking_as(seat)
    if after >= recording.head:
        return []
    return [
        {"seq": state.seq, "events": access.events(events, perspective), "view": access.view(state, perspective)}
        for _, (state, events) in recording.steps(after + 1, after + PAGE)
    ]
