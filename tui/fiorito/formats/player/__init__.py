"""The files that a player writes to change the game: themes and lessons, and TOML."""
