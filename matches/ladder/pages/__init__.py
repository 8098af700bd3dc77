"""The ladder, profile, queue and voiding pages."""
