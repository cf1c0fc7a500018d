"""Boards and positions in files, codes and links, and level files."""
