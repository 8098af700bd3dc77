"""What the viewer draws: each sequence number's view, events and sentences, from one perspective."""

from typing import Any, Final

from matches.replays.services.recordings import Recording
from matches.service import access
from matches.service.sentences import Narrator

PAGE: Final = 250


def page(recording: Recording, seat: str | None, after: int, *, with_sentences: bool = False) -> list[dict[str, Any]]:
    perspective = recording.viewer.looking_as(seat)
    if after >= recording.head:
        return []
    frames: list[dict[str, Any]] = [
        {"seq": state.seq, "events": access.events(events, perspective), "view": access.view(state, perspective)}
        for _, (state, events) in recording.steps(after + 1, after + PAGE)
    ]
    if with_sentences:
        narrator = Narrator([player["name"] for player in recording.players])
        for frame in frames:
            frame["sentences"] = list(map(narrator.sentences, frame["events"]))
    return frames
