"""Signing up and in, tokens, guests and suspension."""
