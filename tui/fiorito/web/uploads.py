"""Puts together a file that the page sends in pieces. It has no name on disk, so none is kept."""

import binascii
from base64 import b64decode
from tempfile import TemporaryFile
from typing import IO

from fiorito.formats.limits import MEGABYTE, too_large
from fiorito.game.errors import FioritoError
from fiorito.storage import files

_MOST_MEGABYTES = 500


class Upload:
    def __init__(self, allowance: int) -> None:
        self.most_bytes = min(allowance or _MOST_MEGABYTES, _MOST_MEGABYTES) * MEGABYTE
        self._file: IO[bytes] | None = None

    def add(self, name: str, size: int, at: int, data: str) -> IO[bytes] | None:
        """Gives the file once it is whole. A piece out of its turn is dropped."""
        file, self._file = self._file, None
        with files.naming(name):
            if at == 0:
                if size > self.most_bytes:
                    raise too_large(self.most_bytes // MEGABYTE)
                file = TemporaryFile()  # noqa: SIM115 (whoever reads it closes it)
            if not file or at != file.tell() or size > self.most_bytes:
                return None
            try:
                file.write(b64decode(data))
            except (binascii.Error, ValueError) as error:
                raise FioritoError(str(error)) from None
            file.flush()
        if file.tell() < size:
            self._file = file
            return None
        return file
