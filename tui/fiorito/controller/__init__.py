"""The game in hand, and the rules of play around it. Nothing here knows Textual."""
