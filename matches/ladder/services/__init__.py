"""Rating, seasons, voiding, profiles and the rated queue."""
