"""The terminal itself: its colours, its keys, its signals, and the theme that suits it."""
