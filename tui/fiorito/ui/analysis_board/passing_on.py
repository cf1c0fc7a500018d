"""Taking a position elsewhere: into a game, a code or a file."""

import time
from io import BytesIO
from typing import Any

from fiorito.analysis.budget import Budget
from fiorito.controller.analysis_board.playing_on import game_from
from fiorito.formats.boards import position_code
from fiorito.formats.exports import diagram_file
from fiorito.formats.text import plain
from fiorito.game.dealing import chance_from
from fiorito.game.diagram import Diagram
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game
from fiorito.game.setup import Setup
from fiorito.language import _
from fiorito.storage import files, sources
from fiorito.ui.parts.save_dialog import SaveDialog
from fiorito.ui.parts.screen import BaseScreen
from fiorito.ui.parts.waiting import Progress, wait_for
from fiorito.ui.sharing.copy import CopyDialog


async def play(screen: BaseScreen[Any], setup: Setup, game: Game | None = None) -> None:
    def begun() -> None:
        remark = _("Play on from here. This game is practice.")
        screen.player.remarks.append(remark if game else _("This game is practice."))
        screen.app.back_to_game()

    await screen.app.confirm(screen.controller.start(setup, game), begun)


async def play_on(screen: BaseScreen[Any], diagram: Diagram) -> None:
    if diagram.mines is None:
        screen.message = _("To play on, a position needs its whole field and its total of flowers.")
        return
    rules = screen.controller.setup.rules

    def deal(progress: Progress) -> tuple[Setup, Game]:
        def cancelled() -> bool:
            progress(0)  # This raises by itself once the player has given up waiting.
            return False

        return game_from(diagram, rules, chance_from(None), Budget(cancelled=cancelled))

    async def dealt(found: tuple[Setup, Game] | FioritoError) -> None:
        if isinstance(found, FioritoError):
            screen.message = str(found)
        else:
            await play(screen, *found)

    await wait_for(screen.app, _("Dealing…"), deal, dealt)


async def share(screen: BaseScreen[Any], diagram: Diagram) -> None:
    code, link_base = position_code.write(diagram), screen.player.link_base
    if link_base:
        dialog = CopyDialog(_("A link to this position"), f"{link_base}?code={code}")
    else:
        dialog = CopyDialog(_("Position code"), code)
    await screen.app.open_screen(dialog)


async def save(screen: BaseScreen[Any], diagram: Diagram) -> None:
    """A player gets a file, a browser gets a download, and any other guest gets text to copy."""
    (extension, data), name = diagram_file(diagram), time.strftime("fiorito-%Y%m%d-%H%M%S")

    def to_file(typed: str) -> str:
        path = sources.typed_path(typed)
        if path.suffix.lower() != extension:
            path = path.parent / (path.name + extension)
        files.create(path, data, _("It exists: choose another name."))
        return _("Saved as {path}").format(path=plain(str(path.absolute())))

    if screen.player.home.may_name_paths:
        dialog = SaveDialog(_("Save the position"), _("File name"), name, to_file)
        await screen.app.open_screen(dialog, screen.player.remarks.append)
    elif screen.app.is_web:
        name += extension
        screen.app.deliver_binary(BytesIO(data), save_filename=name, mime_type="text/plain")
        screen.message = _("{name} is on its way to your downloads.").format(name=name)
    else:
        await screen.app.open_screen(CopyDialog(_("Save the position"), data.decode()))
