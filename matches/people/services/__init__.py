"""Reading and changing the roster."""
