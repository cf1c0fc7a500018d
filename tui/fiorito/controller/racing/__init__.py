"""Races: against a recorded game, or against others on a host."""
