"""Solving, grading and dealing puzzles."""
