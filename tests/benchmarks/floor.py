"""The least that a Textual program can be: what the game's timings are compared with."""

from textual.app import App
from textual.widgets import Static


class Floor(App):
    BINDINGS = [("right,left", "count")]
    presses = 0

    def compose(self):
        yield Static("Quit 0")

    def action_count(self):
        self.presses += 1
        self.query_one(Static).update(f"Quit {self.presses}", layout=False)


if __name__ == "__main__":
    Floor().run()
