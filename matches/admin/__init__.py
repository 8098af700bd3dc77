"""The admin's pages for matches, and what every app's admin pages share."""

from matches.admin import matches  # noqa: F401 (registers its pages)
