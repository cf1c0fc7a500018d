"""Drills are small positions from real games, each of which asks for one skill."""
