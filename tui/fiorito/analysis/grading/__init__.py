"""A board's grade says what reasoning it takes to clear it from its first cell."""
