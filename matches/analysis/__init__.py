"""Was it luck? A finished match's analysis, trying its mistakes again, and the daily puzzle."""
