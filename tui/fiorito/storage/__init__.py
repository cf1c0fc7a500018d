"""The player's files: where they are, and what is kept in them."""
