"""Who keeps out of whose way. The lobby, challenges and the queue ask here; the pages are in `moderation`."""
