"""The one error that a player is shown."""


class FioritoError(ValueError):
    """The input cannot be used. The message is for the player, and names the cause."""
