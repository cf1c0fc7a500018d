"""The solver finds every certain cell of a position, and the chance of a mine in the rest."""
