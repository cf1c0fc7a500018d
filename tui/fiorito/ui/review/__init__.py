"""Going through a game move by move."""
