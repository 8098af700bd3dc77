"""What the home page lists, the waiting room, and saved rules."""
