"""The analysis board, where a position is typed in or mines are placed."""
