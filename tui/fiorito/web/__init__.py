"""The browser server and its page."""
