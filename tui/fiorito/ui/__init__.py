"""The interface: the only code that knows Textual."""
