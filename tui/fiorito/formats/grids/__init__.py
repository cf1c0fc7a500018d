"""Typed and pasted grids: the text is split into cells, and a legend says what each mark means."""
