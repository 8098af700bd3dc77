"""Ratings, seasons, profiles and the rated queue, all derived from the core's results."""
