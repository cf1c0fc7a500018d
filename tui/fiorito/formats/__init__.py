"""Each file format has a module, which turns its bytes into values and back."""
