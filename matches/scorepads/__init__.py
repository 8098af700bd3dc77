"""Keeping score of games that are played with real cards."""
