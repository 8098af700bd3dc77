"""The bot that plays to win."""

from engine.bots.simple import BasicBot


class StrongBot(BasicBot):
    """Plays as `basic` does."""
