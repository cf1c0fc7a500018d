"""The words near the field, and how many rows they take."""

from functools import lru_cache
from textwrap import wrap

from textual.content import Content
from textual.reactive import reactive

from fiorito.formats.text import plain
from fiorito.ui.parts.kept_lines import KeptLines


@lru_cache(maxsize=32)
def _line_spans(paragraph: str, width: int) -> list[tuple[int, int]]:
    """Textual would break a line at a no-break space, and so part a chip or a sum."""
    text, spans, at = paragraph.replace("\xa0", "_"), [], 0
    for line in wrap(text, max(width, 1), break_on_hyphens=False):
        at = text.index(line, at) + len(line)
        spans.append((at - len(line), at))
    return spans or [(0, 0)]


def rows_of(text: str, width: int) -> int:
    return sum(len(_line_spans(paragraph, width)) for paragraph in text.splitlines())


def naming(sentence: str, key: str) -> Content:
    """Fills in a sentence's {key}, so that it stands out."""
    before, _field, after = sentence.partition("{key}")
    return Content.assemble(before, (key, "bold $accent"), after)


class Notice(KeptLines):
    """What the game has to say, near the field and never over it."""

    # Two pages can have the same words in other colours, which Content takes for equal.
    shown: reactive[tuple[Content, object]] = reactive((Content(), None))
    spaced = reactive(False)
    """Paragraphs have a blank line between them."""

    @property
    def text(self) -> str | Content:
        return self.shown[0].plain

    @text.setter
    def text(self, text: str | Content) -> None:
        if isinstance(text, str):
            text = Content("\n".join(map(plain, text.split("\n"))))
        self.shown = text, text.spans

    def watch_shown(self) -> None:
        if self.styles.position != "absolute":  # It takes its height from its words.
            self.display = bool(self.shown[0])
            self.refresh(layout=True)

    def render(self) -> Content:
        width = self.size.width or self.app.size.width
        paragraphs = (
            Content("\n").join(one[start:stop] for start, stop in _line_spans(one.plain, width))
            for one in self.shown[0].split("\n")
        )
        return Content("\n" * (1 + self.spaced)).join(paragraphs)
