"""The trainer: its lists, and the one screen on which every drill is played."""
