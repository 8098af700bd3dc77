"""The game of UNO, as pure functions on immutable state. The names below are its public surface.

>>> state, events = start(PRESETS["classic"], seats=2, now=0, secret="00" * 32)
>>> option = view(state, state.turn)["options"][0]
>>> decide(state, read_command(option, state.turn), 1000, Shuffler("00" * 32)).state.seq
2
"""

from engine.commands import Command, read_command
from engine.decide import Accepted, decide
from engine.decide.opening import start
from engine.evolve import evolve
from engine.log import Row, replay
from engine.refusals import Malformed, Refusal
from engine.rules import PRESETS, Rules, read_rules
from engine.shuffle import Shuffler
from engine.state import State
from engine.views import View, redact, view

__all__ = [
    "PRESETS",
    "Accepted",
    "Command",
    "Malformed",
    "Refusal",
    "Row",
    "Rules",
    "Shuffler",
    "State",
    "View",
    "decide",
    "evolve",
    "read_command",
    "read_rules",
    "redact",
    "replay",
    "start",
    "view",
]
