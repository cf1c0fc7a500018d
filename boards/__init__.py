"""The built-in levels, in the same format as a player's own."""
