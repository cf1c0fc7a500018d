"""This package holds the rules of the game, and uses only the standard library."""
