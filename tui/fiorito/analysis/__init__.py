"""This package finds what a position proves, and builds hints, boards and reviews on that."""
