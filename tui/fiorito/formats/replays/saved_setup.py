"""The history and our replays keep a setup as plain JSON values. The mines are kept apart."""

from enum import StrEnum
from typing import Any, TypeVar

from fiorito.formats.binary import wrong_value
from fiorito.formats.boards.level_file import MAX_DRAWING_SIDE, TAB_WIDTH
from fiorito.formats.text import plain
from fiorito.game.level import Level
from fiorito.game.options import Option, spelled
from fiorito.game.setup import RULES, Drawing, Origin, Setup
from fiorito.game.shapes import parse_shape
from fiorito.game.size import Size

_LONGEST_TEXT = 1000
_Choice = TypeVar("_Choice", bound=StrEnum)


def write(setup: Setup) -> dict[str, Any]:
    level, drawing = setup.level, setup.drawing
    values = {
        "width": level.size.width,
        "height": level.size.height,
        "shape": None if isinstance(level.size, Size) else level.size.text,
        "mines": level.mines,
        **{
            RULES[name].dashed: value and spelled(value)
            for name, value in setup.rule_values.items()
        },
        "name": setup.name,
        "origin": setup.origin.value,
        "seed": setup.seed,
        "day": setup.day or None,
        "club": setup.club or None,
        "coach-lost": setup.coach_lost or None,
        "first": None if setup.first is None else list(level.size.xy(setup.first)),
        "drawing": drawing and {"x": drawing.x, "y": drawing.y, "lines": list(drawing.lines)},
    }
    return {key: value for key, value in values.items() if value is not None}


def read(values: dict[str, Any]) -> Setup:
    plain_size = Size(take(values, "width", int), take(values, "height", int))
    size = parse_shape(take(values, "shape", str, plain_size.text))
    first = take(values, "first", list, [])
    if [type(part) for part in first] not in ([], [int, int]) or any(map(_is_huge, first)):
        raise wrong_value("first")
    setup = Setup(
        Level(size, take(values, "mines", int)),
        name=_short_text(values, "name"),
        drawing=_drawing(take(values, "drawing", dict)) if "drawing" in values else None,
        origin=_among(values, "origin", Origin.LAYOUT),
        seed=_seed(values),
        first=size.cell(*first) if first else None,
        coach_lost=take(values, "coach-lost", bool, False),
        day=_short_text(values, "day"),
        club=take(values, "club", bool, False),
    )
    rules = {name: _rule(values, rule) for name, rule in RULES.items() if rule.dashed in values}
    return setup.with_rules(**rules)


def _rule(values: dict[str, Any], rule: Option) -> object:
    value = take(values, rule.dashed, bool if rule.is_switch else str)
    if value not in rule.values:
        raise wrong_value(rule.dashed)
    return value


def _short_text(values: dict[str, Any], key: str) -> str:
    return plain(take(values, key, str, "")[:_LONGEST_TEXT])


def _seed(values: dict[str, Any]) -> int | None:
    """A seed is the one number that may be of any size."""
    seed = values.get("seed")
    if "seed" in values and type(seed) is not int:
        raise wrong_value("seed")
    return seed


def _is_huge(value: object) -> bool:
    return type(value) is int and value.bit_length() > 64


def _drawing(values: dict[str, Any]) -> Drawing:
    lines, x, y = take(values, "lines", list), take(values, "x", int), take(values, "y", int)
    if not all(isinstance(line, str) for line in lines):
        raise wrong_value("drawing")
    too_wide = any(len(line) > TAB_WIDTH * MAX_DRAWING_SIDE for line in lines)
    if min(x, y) < 0 or max(x, y, len(lines)) > MAX_DRAWING_SIDE or too_wide:
        raise wrong_value("drawing")
    return Drawing(tuple(map(plain, lines)), x, y)


def take(values: dict[str, Any], key: str, kind: type, default: object = None) -> Any:
    value = values.get(key, default)
    if type(value) is not kind or _is_huge(value):
        raise wrong_value(key)
    return value


def _among(values: dict[str, Any], key: str, default: _Choice) -> _Choice:
    value: str = take(values, key, str, default.value)
    if value not in list(type(default)):
        raise wrong_value(key)
    return type(default)(value)
