"""Some boards can only be dealt with a solver's help, such as those that need no guess."""
