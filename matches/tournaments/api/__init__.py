"""The routes under /api/v1/tournaments/."""
