"""The web pages: for everyone, for entrants, and for organisers."""
