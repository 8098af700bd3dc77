"""Downloading and deleting all that the site keeps about a user."""
