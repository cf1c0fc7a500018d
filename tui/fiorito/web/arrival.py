"""What a game's process is told about its visitor. It goes down a pipe, as data."""

import json
import os
from typing import NamedTuple


class Arrival(NamedTuple):
    language: str
    data: str
    """This is the host's data folder."""
    device: str
    """This is empty for a browser that sent no cookie."""
    kind: str
    megabytes: int
    link_base: str
    code: str
    touch: bool = False

    def packed(self) -> bytes:
        data = json.dumps(self).encode()
        return len(data).to_bytes(4) + data

    @classmethod
    def read(cls, descriptor: int) -> "Arrival":
        """Reads no further than its own end, since what follows is Textual's."""
        size = int.from_bytes(_exactly(descriptor, 4))
        return cls(*json.loads(_exactly(descriptor, size)))


def _exactly(descriptor: int, size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (more := os.read(descriptor, size - len(data))):
            raise EOFError
        data += more
    return data
