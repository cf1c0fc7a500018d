"""A .position file holds a whole diagram as text: also what a .mine file has no way to say."""

import re

from fiorito.formats.binary import reading, wrong_value
from fiorito.formats.text import filled_lines, without_spaces
from fiorito.game.diagram import NO_EDGE, Diagram, Edge
from fiorito.game.errors import FioritoError
from fiorito.game.shape import MAX_SIDE, Shape
from fiorito.game.shapes import shape_of
from fiorito.game.size import Size
from fiorito.language import _

_TITLE = "Fiorito position"
_START = re.compile(r"\s*fiorito\s+position[^\S\n]*(?:\n|\Z)", re.IGNORECASE)
_EDGES = {str(edge.name).lower(): edge for edge in Edge}
_KEYS = ("size", "shape", "mines", "goes on", "flags")
_SUPPOSED = "S"


def recognises(text: str) -> bool:
    return bool(_START.match(text))


def write(diagram: Diagram) -> bytes:
    header = {
        "size": f"{diagram.size.width}x{diagram.size.height}",
        "shape": diagram.size.kind * (diagram.size.kind != "square"),
        "mines": "" if diagram.mines is None else diagram.mines,
        "goes on": " ".join(name for name, edge in _EDGES.items() if edge in diagram.goes_on),
        "flags": "trusted" * diagram.trusts_flags,
    }
    lines = [f"{key}: {value}" for key, value in header.items() if value != ""]
    faces = bytearray(diagram.faces)
    for cell in diagram.supposed:
        faces[cell] = ord(_SUPPOSED)
    rows = map(bytes.decode, diagram.size.rows(bytes(faces).replace(b" ", b"_")))
    return "\n".join([_TITLE, *lines, *rows, ""]).encode()


def read(text: str) -> Diagram:
    with reading(_("position file")):
        header, rows = _header_and_rows(text)
        if not (sides := re.fullmatch(r"(\d{1,9}) ?[x×] ?(\d{1,9})", header.get("size", ""))):
            raise wrong_value("size")
        size: Shape = Size(int(sides[1]), int(sides[2]))
        if len(rows) != size.height or {len(row) for row in rows} != {size.width}:
            raise FioritoError(_("Its rows do not make a {size} field.").format(size=size))
        if not re.fullmatch(r"\d{0,9}", mines := header.get("mines", "")):
            raise wrong_value("mines")
        if (flags := header.get("flags", "")) not in ("", "trusted"):
            raise wrong_value("flags")
        goes_on = NO_EDGE
        for name in header.get("goes on", "").replace(",", " ").split():
            if name not in _EDGES:
                raise wrong_value("goes on")
            goes_on |= _EDGES[name]
        cells = "".join(rows).upper()
        holes = (found.start() for found in re.finditer("_", cells))
        size = shape_of(header.get("shape", "square"), size.width, size.height, holes)
        supposed = frozenset(found.start() for found in re.finditer(_SUPPOSED, cells))
        faces = cells.replace(_SUPPOSED, "F").replace("_", " ").encode("ascii", "backslashreplace")
        return Diagram(size, faces, int(mines) if mines else None, goes_on, bool(flags), supposed)


def _header_and_rows(text: str) -> tuple[dict[str, str], list[str]]:
    header: dict[str, str] = {}
    rows: list[str] = []
    start = _START.match(text)
    for line in filled_lines(text, start.end() if start else 0):
        key, colon, value = line[:200].lower().partition(":")
        if not colon:
            rows.append(without_spaces(line))
        elif (key := " ".join(key.split())) in _KEYS and key not in header:
            header[key] = value.strip()
        else:
            raise wrong_value(key[:40])
        if len(rows) > MAX_SIDE:
            break
    return header, rows
