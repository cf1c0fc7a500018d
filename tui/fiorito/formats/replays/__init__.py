"""Recorded games, with a module for each format, and the rules for mouse buttons."""
