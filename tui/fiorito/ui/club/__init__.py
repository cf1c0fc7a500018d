"""What a host's visitor has: a club to join, its tables, and their own devices and backup."""
