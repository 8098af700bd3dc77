"""History, match pages, the replay viewer, review, exports and uploads."""
