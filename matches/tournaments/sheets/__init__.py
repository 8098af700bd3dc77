"""Spreadsheets in and out: the entrant list that an organiser brings, and the results that they take away."""
