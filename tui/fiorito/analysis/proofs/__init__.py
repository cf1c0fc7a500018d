"""Hints explain why a cell is certain, in steps that a player can follow."""
