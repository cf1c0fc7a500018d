"""Lessons, and practice on the player's own mistakes."""
