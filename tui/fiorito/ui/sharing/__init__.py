"""Loading, copying and exporting games."""
