"""These helpers read binary formats, in which any field may be missing."""

import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from fiorito.formats.text import decode, plain
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.shape import Shape
from fiorito.language import _

_LONGEST_NAME, _LONGEST_RAW_NAME = 100, 10_000


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Whatever is wrong inside is reported under the format's name."""
    try:
        yield
    except FioritoError as error:
        raise FioritoError(
            _("Unreadable {name}. {reason}").format(name=name, reason=error)
        ) from None


def cut_short() -> FioritoError:
    return FioritoError(_("It is cut short."))


def too_new() -> FioritoError:
    return FioritoError(_("It needs a newer version of the program."))


def wrong_value(key: str) -> FioritoError:
    return FioritoError(_("The value of {key} is missing or wrong.").format(key=key))


class Bytes:
    def __init__(self, data: bytes, at: int = 0) -> None:
        self._data, self.at = data, at

    def take(self, count: int) -> bytes:
        self.at += count
        if self.at > len(self._data):
            raise cut_short()
        return self._data[self.at - count : self.at]

    def number(self, size: int = 1) -> int:
        return int.from_bytes(self.take(size), "big")

    def fields(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(">" + layout, self.take(struct.calcsize(">" + layout)))

    def pairs(self, count: int) -> Iterator[tuple[int, int]]:
        return struct.iter_unpack("BB", self.take(2 * count))

    def text(self) -> bytes:
        """Reads up to the next NUL."""
        end = self._data.find(0, self.at)
        if end < 0:
            raise cut_short()
        return self.take(end + 1 - self.at)[:-1]


def board_of(size: Shape, places: Iterable[tuple[int, int]]) -> Board:
    mines = [size.cell(x, y) for x, y in places]
    if len(set(mines)) < len(mines):
        raise FioritoError(_("A mine is listed twice."))
    return Board(size, frozenset(mines))


def check_count(board: Board, stated: int) -> None:
    if len(board.mines) != stated:
        message = _("Its header gives {stated} as the total of mines, but its board has {count}.")
        raise FioritoError(message.format(stated=stated, count=len(board.mines)))


def name_of(raw: bytes) -> str:
    """Windows programs do not say which code page they wrote in. Most players use one of two."""
    return plain(decode(raw[:_LONGEST_RAW_NAME], ("gbk", "cp1252"))[:_LONGEST_NAME]).strip()
