"""The stored games and their statistics."""
