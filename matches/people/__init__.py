"""The club's lasting list of people without accounts. Pages call it the roster."""
