"""The dialog that asks for one line of text, such as a name to save under."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, Static

from fiorito.game.errors import FioritoError
from fiorito.language import N_, _
from fiorito.storage.levels import NameTaken
from fiorito.ui.actions import Scope
from fiorito.ui.parts.dialog import Dialog, Question


class SaveDialog(Dialog[str]):
    """It asks for a name until `save` accepts one, and answers with what `save` says."""

    SCOPES = Scope.SAVE
    AUTO_FOCUS = "Input"

    def __init__(
        self, title: str, prompt: str, name: str, save: Callable[..., str], button: str = ""
    ) -> None:
        """If `save` raises NameTaken and the player agrees, it is called with `replacing`."""
        super().__init__()
        self.footer.labels = {"save_named": button} if button else {}
        self._title, self._prompt, self._save = title, prompt, save
        self._box, self._note = Input(name, compact=True, max_length=1000), Static(id="verdict")

    def compose(self) -> ComposeResult:
        with Vertical(classes="card -small") as card:
            card.border_title = self._title
            yield from (Static(Content(self._prompt)), self._box, self._note)
        yield self.footer

    async def action_save_named(self, **how: bool) -> None:
        try:
            if name := self._box.value.strip():
                self.answer(self._save(name, **how))
        except NameTaken as error:
            text = f"{error} " + _("If you replace it, it is gone for good.")
            question = Question(_("Replace this level?"), text, N_("Replace it"))
            await self.app.open_screen(question, lambda _y: self.action_save_named(replacing=True))
        except FioritoError as error:
            self._note.update(Content.styled(str(error)[-300:], "$error"))
