"""What the viewer draws: each sequence number's view, events and sentences, from one perspective."""

from typing import Any, Final

from matches.replays.services.recordings import Recording
from matches.service import access, pace
from matches.service.sentences import Narrator

PAGE: Final = 250


def page(recording: Recording, seat: str | None, after: int, *, with_sentences: bool = False) -> list[dict[str, Any]]:
    perspective = recording.viewer.looking_as(seat)
    if after >= recording.head:
        return []
    names, frames = [player["name"] for player in recording.players], []
    for _, (state, events) in recording.steps(after + 1, after + PAGE):
        seen = access.events(events, perspective)
        frame: dict[str, Any] = {"seq": state.seq, "events": seen, "view": access.view(state, perspective)}
        if with_sentences:
            frame["sentences"] = list(map(Narrator(names, pace.is_deserted(state), recording.is_race).sentences, seen))
        frames.append(frame)
    return frames
