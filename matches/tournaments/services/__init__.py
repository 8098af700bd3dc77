"""Running a tournament: entries, rounds, orders and timers."""
