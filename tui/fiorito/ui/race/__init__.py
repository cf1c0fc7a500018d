"""Races: starting or joining one, running it, and its result."""
