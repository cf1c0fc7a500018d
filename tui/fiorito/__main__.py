"""This starts the program for `python -m fiorito`."""

from fiorito.cli import main

if __name__ == "__main__":
    main()
