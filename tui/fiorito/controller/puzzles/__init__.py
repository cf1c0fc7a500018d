"""Choosing a puzzle, and solving it."""
