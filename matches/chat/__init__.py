"""Table chat and quick reactions. They are no part of the match's log."""
