"""One module for each file format: bytes in, values out."""
