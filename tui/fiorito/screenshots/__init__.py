"""Reads a position from a screenshot. Only this package needs Pillow and NumPy.

This module imports neither until a picture comes.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from fiorito.formats.content import LoadedPosition
from fiorito.game.errors import FioritoError
from fiorito.language import _

MAX_MB, SIGNATURE_BYTES = 40, 12
"""There is room for a 4K screen as a BMP, which is not compressed."""
_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|BM....\0\0\0\0|RIFF....WEBP", re.DOTALL)


def recognises(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))


@contextmanager
def _with_the_extra() -> Iterator[None]:
    # The matrices are small, and a thread for each core would only cost a host memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        yield
    except ImportError:
        message = _("To read pictures, install the extra: pip install 'fiorito-tui[pictures]'")
        raise FioritoError(message) from None


def read(data: bytes) -> LoadedPosition:
    with _with_the_extra():
        from fiorito.screenshots import picture, reading
    return reading.read(picture.decode(data))


def from_clipboard() -> LoadedPosition:
    with _with_the_extra():
        from PIL import Image, ImageGrab
    try:
        copied = ImageGrab.grabclipboard()
    except NotImplementedError:
        message = _("To read a picture from the clipboard, install xclip or wl-clipboard.")
        raise FioritoError(message) from None
    except ChildProcessError:
        raise FioritoError(_("The clipboard cannot be reached. Load the picture's file.")) from None
    except (OSError, Image.DecompressionBombError):
        copied = None
    if not isinstance(copied, Image.Image):
        raise FioritoError(_("The clipboard holds no picture."))
    from fiorito.screenshots import picture, reading

    return reading.read(picture.checked(lambda: copied))
