"""All that reads or changes analyses and puzzles."""
