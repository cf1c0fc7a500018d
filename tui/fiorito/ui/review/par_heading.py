from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget


class ParHeading(Widget):
    """Whose game a field shows and its count of clicks, above a bar of how much is cleared."""

    shown = reactive(("", "", 0.0))

    def render(self) -> Content:
        (name, count, progress), width = self.shown, self.size.width
        title = Content.styled(name, "bold $primary")
        title = title.truncate(max(width - len(count) - 1, 1), ellipsis=True, pad=True)
        share = f" {int(100 * progress)}%".rjust(5)
        length = max(width - len(share), 0)
        done = int(length * progress)
        bar = ("━" * done, "$accent"), ("─" * (length - done), "$muted")
        return Content.assemble(title, " ", (count, "bold"), "\n", *bar, (share, "$muted"))
