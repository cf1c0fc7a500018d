"""Hints and odds, for any screen that shows a field."""
