from textual.content import Content
from textual.dom import DOMNode

FINGER_ROWS = 3


def is_touched(node: DOMNode) -> bool:
    return node.app.has_class("-touch")


def finger_high(node: DOMNode, line: Content) -> Content:
    """A list's row, which on a touch screen is three lines high. A stylesheet cannot pad it."""
    if not is_touched(node):
        return line
    return Content.assemble(" \n" * ("\n" not in line.plain), line, "\n ")
