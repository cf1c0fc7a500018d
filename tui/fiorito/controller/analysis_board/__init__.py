"""The analysis board: the work on it, what is found there, and playing on from it."""
