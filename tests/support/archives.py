"""These functions pack files as other programs do."""

import zipfile
from io import BytesIO


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := BytesIO(), "w", method) as archive:
        for name, data in files.items():
            # A member made by name alone is dated now, which would get into the names of tests.
            archive.writestr(zipfile.ZipInfo(name), data, archive.compression)
    return out.getvalue()


def evfs(games, checksum=0):
    entries = (
        name.encode() + b"\0" + len(data).to_bytes(4) + data + b"\xaa" * checksum
        for name, data in games.items()
    )
    return b"\0" + checksum.to_bytes(2) + b"".join(entries)
