"""The history and our replays keep a setup as plain JSON values. The mines are kept apart."""

from typing import Any

from fiorito.formats.binary import wrong_value
from fiorito.formats.level_file import MAX_DRAWING_SIDE
from fiorito.formats.text import plain
from fiorito.game.level import Level, Start
from fiorito.game.rules import Rules
from fiorito.game.setup import Drawing, Origin, Setup
from fiorito.game.size import Size


def write(setup: Setup) -> dict[str, Any]:
    level, drawing = setup.level, setup.drawing
    values = {
        "width": level.size.width,
        "height": level.size.height,
        "mines": level.mines,
        "start": level.start.value,
        "no-guess": level.no_guess,
        "question-marks": setup.rules.question_marks,
        "win-needs-flags": setup.rules.win_needs_flags,
        "name": setup.name,
        "origin": setup.origin.value,
        "seed": setup.seed,
        "day": setup.day or None,
        "coach-lost": setup.coach_lost or None,
        "first": None if setup.first is None else list(level.size.xy(setup.first)),
        "drawing": drawing and {"x": drawing.x, "y": drawing.y, "lines": list(drawing.lines)},
    }
    return {key: value for key, value in values.items() if value is not None}


def read(values: dict[str, Any]) -> Setup:
    size = Size(take(values, "width", int), take(values, "height", int))
    start = Start(_among(values, "start", Start.OPENING))
    first = take(values, "first", list, [])
    if [type(part) for part in first] not in ([], [int, int]):
        raise wrong_value("first")
    return Setup(
        Level(size, take(values, "mines", int), start, take(values, "no-guess", bool, False)),
        Rules(*(take(values, rule, bool, False) for rule in ("question-marks", "win-needs-flags"))),
        name=plain(take(values, "name", str, "")),
        drawing=_drawing(take(values, "drawing", dict)) if "drawing" in values else None,
        origin=Origin(_among(values, "origin", Origin.LAYOUT)),
        seed=take(values, "seed", int) if "seed" in values else None,
        first=size.cell(*first) if first else None,
        day=plain(take(values, "day", str, "")),
        coach_lost=take(values, "coach-lost", bool, False),
    )


def _drawing(values: dict[str, Any]) -> Drawing:
    lines, x, y = take(values, "lines", list), take(values, "x", int), take(values, "y", int)
    if not all(isinstance(line, str) for line in lines):
        raise wrong_value("drawing")
    if min(x, y) < 0 or max(x, y, len(lines), *map(len, lines)) > MAX_DRAWING_SIDE:
        raise wrong_value("drawing")
    return Drawing(tuple(map(plain, lines)), x, y)


def take(values: dict[str, Any], key: str, kind: type, default: object = None) -> Any:
    value = values.get(key, default)
    if type(value) is not kind:
        raise wrong_value(key)
    return value


def _among(values: dict[str, Any], key: str, default: Start | Origin) -> str:
    value: str = take(values, key, str, default.value)
    if value not in list(type(default)):
        raise wrong_value(key)
    return value
