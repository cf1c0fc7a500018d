"""What a position proves, and what is built on that: hints, no-guess boards and reviews."""
