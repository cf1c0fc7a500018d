from collections.abc import Callable

from textual.content import Content

from fiorito.language import _


def welcome(key_for: Callable[[str], str], touch: bool) -> Content:
    """These two lines are shown during a player's first game, and never again."""
    goal = _("Open every cell that hides no flower. A number counts the flowers around it.")
    help = _("Stuck? {hint} shows a safe cell, and why. {help} explains the rest.")
    buttons = {"hint": _("Hint"), "help": _("Help")}
    keys = buttons if touch else {name: key_for(name) for name in buttons}
    line = Content(help.format(**keys))
    for name, key in keys.items():
        start = len(help.partition(f"{{{name}}}")[0].format(**keys))
        line = line.stylize("bold $accent", start, start + len(key))
    return Content("\n").join([Content(goal), line])
