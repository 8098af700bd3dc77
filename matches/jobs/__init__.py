"""Slow work that a worker does for a page or a route, and which workers are running."""
