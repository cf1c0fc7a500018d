class FioritoError(ValueError):
    """Input that cannot be used. The message is for the player, and names the cause."""
