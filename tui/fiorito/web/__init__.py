"""This package serves the game to browsers."""
