"""The help, and the menu of all commands."""
