"""What each format means, as pure functions: standings, points, estimates and seating."""
