"""Joining the club, which is choosing a name, after the join code if the host has set one."""

from fiorito.controller.visitor import Visitor
from fiorito.game.errors import FioritoError
from fiorito.language import N_, _
from fiorito.storage.host import codes
from fiorito.ui.parts.base_app import BaseApp, Then
from fiorito.ui.parts.save_dialog import SaveDialog


async def join(app: BaseApp, visitor: Visitor, then: Then) -> None:
    title = _("Join the club")

    async def ask_for_name(_code: str = "") -> None:
        prompt = _(
            "Members get daily boards of their own, and see each other's results and games on "
            "them. The host also sees how many games and lessons each has finished.\n\n"
            "Choose the name that they will see."
        )
        await app.open_screen(SaveDialog(title, prompt, "", visitor.join, N_("Join")), then)

    try:
        needs_code = codes.join_code(visitor.host)
    except FioritoError as error:
        app.controller.player.remarks.append(str(error))
        return
    if needs_code:
        prompt = _("Type the join code that the host gave you.")
        dialog = SaveDialog(title, prompt, "", visitor.check_join_code, N_("Go on"))
        await app.open_screen(dialog, ask_for_name)
    else:
        await ask_for_name()
