"""Modal screens. Each returns a value and changes nothing itself."""
