"""Plumbing that knows nothing of the game: time, errors, the doorbell, rate limits and links."""
