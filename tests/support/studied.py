"""Games whose one real move is a 1-2-1."""

from tests.support.fields import layout

WALL = ("*.*", "...", "...")
ON_THE_WALL = layout(*WALL)
SEEN, MISSED = "open 0,2; open 1,0", "open 0,2; open 0,0"
