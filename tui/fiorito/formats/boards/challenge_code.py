"""This module reads and writes challenges: a board with the pace of a win, in docs/formats.md."""

import re
import struct
from dataclasses import replace
from itertools import accumulate

from fiorito.formats.binary import reading, too_new
from fiorito.formats.boards import share_code
from fiorito.formats.limits import MAX_MS
from fiorito.formats.text import plain
from fiorito.game.errors import FioritoError
from fiorito.game.race import Ghost
from fiorito.game.setup import Setup
from fiorito.game.splits import Splits
from fiorito.language import _

PREFIX = "PFR1-"
_START = re.compile(r"""[\s"'`]*PFR(\d{1,3})-""", re.IGNORECASE)
_LONGEST, _NAME_BYTES = 90_000, 32
_STEPS, _FULL = 32, 255
_HEAD = struct.Struct(f">I?{_STEPS}s{_STEPS}s")


def recognises(text: str) -> bool:
    return bool(_START.match(text))


def write(setup: Setup) -> str:
    """Each kept move takes two bytes: its shares of the time and of the safe cells."""
    board, ghost = setup.board, setup.ghost
    assert board and ghost
    kept = ghost.splits.thinned(_STEPS)
    shares = (
        bytes(round(_FULL * value / max(values[-1], 1)) for value in values).ljust(_STEPS, b"\xff")
        for values in (kept.ms, kept.opened)
    )
    name = ghost.name.encode()[:_NAME_BYTES].decode(errors="ignore")
    text = f"{share_code.write(board, setup.first)} {name}".strip()
    head = _HEAD.pack(min(ghost.time_ms, MAX_MS), ghost.assisted, *shares)
    return PREFIX + share_code.letters_of(head + text.encode())


def read(text: str) -> Setup:
    start = _START.match(text)
    with reading(_("challenge")):
        if start and int(start[1]) > 1:
            raise too_new()
        body = share_code.body_of(text[start.end() if start else 0 :], _LONGEST)
        if len(body) <= _HEAD.size:
            raise FioritoError(_("It is cut short, or has a typo."))
    time_ms, assisted, times, shares = _HEAD.unpack_from(body)
    code, _space, name = body[_HEAD.size :].decode(errors="replace").partition(" ")
    setup = share_code.read(code)
    safe, splits = setup.level.safe_cells, Splits([], [])
    for time, share in zip(accumulate(times, max), shares, strict=True):
        opened = min(round(share * safe / _FULL), safe - 1)
        if opened > (splits.opened[-1] if splits.opened else 0):
            splits.opened.append(opened)
            splits.ms.append(time * time_ms // _FULL)
    splits.opened.append(safe)
    splits.ms.append(time_ms)
    return replace(setup, ghost=Ghost(plain(name[:_NAME_BYTES]), "won", time_ms, splits, assisted))
