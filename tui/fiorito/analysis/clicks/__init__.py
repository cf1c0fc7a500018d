"""This package counts clicks: how few a board needs, and where a game spent more."""
