"""The built-in themes, in the same format as a player's own."""
