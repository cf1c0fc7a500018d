"""A format that we know of and do not read is named, so that it is not taken for a damaged one."""

import re

from fiorito.game.errors import FioritoError
from fiorito.language import N_, _

_PICTURE = N_("This is a picture ({name}), which cannot be read. Save it as PNG or JPEG.")
_PICTURE_ALONE = N_("This is a picture ({name}), which can only be opened by itself.")
_MVF = N_(
    "This is a replay of Minesweeper Clone ({name}), which cannot be read. Convert it to RAWVF."
)
_ARCHIVE = N_("This is an archive ({name}), which cannot be read. Unpack it first.")
_DOCUMENT = N_("This is a document ({name}), which cannot be read. Save it as plain text or CSV.")
_OTHER = N_("This is a file of another kind ({name}), not a board, a position or a replay.")

_BACKUP = N_("This is a backup ({name}). To add what it holds, use fiorito-tui restore.")
BACKUP_MARK = "fiorito-backup.json"
"""This is the first file in a backup's zip."""
_BEGINS_A_BACKUP = rb"PK\x03\x04.{26}" + re.escape(BACKUP_MARK.encode())
_SIGNATURES = (
    (_BEGINS_A_BACKUP, "zip", _BACKUP),
    (rb"\x89PNG", "PNG", _PICTURE_ALONE),
    (rb"\xff\xd8\xff", "JPEG", _PICTURE_ALONE),
    (rb"GIF8[79]a", "GIF", _PICTURE),
    (rb"BM....\0\0\0\0", "BMP", _PICTURE_ALONE),
    (rb"RIFF....WEBP", "WebP", _PICTURE_ALONE),
    (rb"II\*\0|MM\0\*", "TIFF", _PICTURE),
    (rb"....ftyp(?:hei|mif|avif)", "HEIF", _PICTURE),
    (rb"(?:<\?xml[^>]*>\s*)?<svg\b", "SVG", _PICTURE),
    (rb"\x11M.*[\0-\x08]", "MVF", _MVF),
    (rb"\x1f\x8b\x08", "gzip", _ARCHIVE),
    (rb"7z\xbc\xaf", "7z", _ARCHIVE),
    (rb"Rar!\x1a", "RAR", _ARCHIVE),
    (rb"\xfd7zXZ", "xz", _ARCHIVE),
    (rb"BZh\d1AY", "bzip2", _ARCHIVE),
    (rb".{257}ustar[\0 ]", "tar", _ARCHIVE),
    (rb"%PDF-", "PDF", _DOCUMENT),
    (rb"\{\\rtf", "RTF", _DOCUMENT),
    (rb"\xd0\xcf\x11\xe0", "Office", _DOCUMENT),
    (rb"PK\x03\x04.{26}(?:\[Content_Types\]|_rels/|docProps/|xl/|word/)", "Office", _DOCUMENT),
    (rb"PK\x03\x04.{26}mimetype", "OpenDocument", _DOCUMENT),
    (rb"\s*<(?i:!doctype html|html)", "HTML", _DOCUMENT),
    (rb"....ftyp", "MP4", _OTHER),
    (rb"\x1a\x45\xdf\xa3", "WebM", _OTHER),
    (rb"SQLite format 3", "SQLite", _OTHER),
    (rb"MZ.\0|\x7fELF", "EXE", _OTHER),
)


def is_backup(head: bytes) -> bool:
    return bool(re.match(_BEGINS_A_BACKUP, head, re.DOTALL))


def refuse_known(data: bytes) -> None:
    for signature, name, message in _SIGNATURES:
        if re.match(signature, data[:300], re.DOTALL):
            raise FioritoError(_(message).format(name=name))


def refuse_by_name(extension: str) -> None:
    """The older versions of MVF have no signature."""
    if extension == ".mvf":
        raise FioritoError(_(_MVF).format(name="MVF"))
