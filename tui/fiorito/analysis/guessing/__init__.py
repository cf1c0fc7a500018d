"""When no cell is safe, these modules choose the guess that is likeliest to win."""
