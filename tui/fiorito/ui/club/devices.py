"""A visitor's devices, their backup, and the ways to leave."""

from collections.abc import Callable
from functools import partial
from tempfile import TemporaryFile
from typing import BinaryIO, NamedTuple, cast

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from fiorito.controller.visitor import START_AGAIN, Visitor
from fiorito.game import daily
from fiorito.game.errors import FioritoError
from fiorito.language import N_, _
from fiorito.storage import files
from fiorito.storage.backups import writing
from fiorito.storage.host import codes, devices
from fiorito.storage.host.devices import Device
from fiorito.ui.actions import Scope
from fiorito.ui.parts.base_app import run
from fiorito.ui.parts.dialog import DIALOG_CSS, ListDialog, Question, finger_high
from fiorito.ui.parts.save_dialog import SaveDialog
from fiorito.ui.parts.waiting import Waiting

_SECONDS_BETWEEN_LOOKS = 3


class _Row(NamedTuple):
    label: str
    about: str
    do: Callable[[], object] = bool


class DevicesScreen(ListDialog[None]):
    SCOPES = Scope.DEVICES
    CSS_PATH = [DIALOG_CSS, "club.tcss"]

    def __init__(self, visitor: Visitor) -> None:
        super().__init__()
        self._visitor, self._note = visitor, Static(id="verdict")
        self._rows: list[_Row] = []
        self._code = ""
        self._others: set[str] = set()

    def compose(self) -> ComposeResult:
        with Vertical(id="devices", classes="card") as card:
            card.border_title = _("Your devices and backup")
            yield from (self.list, self._note)
        yield self.footer

    def on_mount(self) -> None:
        self._look()
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._look)

    def on_screen_resume(self) -> None:
        self._look()

    def _look(self) -> None:
        visitor = self._visitor
        others = [d for d in devices.of(visitor.host, visitor.folder) if d.name != visitor.device]
        if self._code and {device.name for device in others} - self._others:
            self._code, self.message = "", _("The other device is linked, and has your games too.")
        self._others = {device.name for device in others}
        groups = [self._linking(), self._listed(others), self._backing_up(), self._leaving()]
        if [row.label for row in self._rows] != [row.label for rows in groups for row in rows]:
            count = len(self._rows)
            chosen, self._rows = self.list.highlighted or 0, [r for rows in groups for r in rows]
            self.list.clear_options()
            for rows in groups:
                self.list.add_options(finger_high(self, Content(f" {r.label}")) for r in rows)
                self.list.add_option(None)
            self.list.highlighted = chosen if len(self._rows) >= count else 0
        self.redraw()

    def _linking(self) -> list[_Row]:
        about = _("Linked devices are one player, with all the games that each of them had.")
        return [
            _Row(_("Show a code, to link another device"), about, self._show_code),
            _Row(_("Type the code that another device shows"), about, self._ask_for_code),
        ]

    def _listed(self, others: list[Device]) -> list[_Row]:
        own = _("This device: {kind}").format(kind=_named(self._visitor.kind, self._visitor.device))
        rows = [_Row(own, _("To remove this device, use one of your others."))]
        for device in others:
            label = _("{kind}, last here on {day}").format(
                kind=_named(device.kind, device.name), day=device.seen
            )
            rows.append(_Row(label, _("Choose it to remove it."), partial(self._remove, device)))
        return rows

    def _backing_up(self) -> list[_Row]:
        if not self.app.is_web:
            return [
                _Row(_("Download a backup"), _by_ssh("ssh HOST backup > games.zip")),
                _Row(_("Upload a backup"), _by_ssh("ssh HOST restore < games.zip")),
            ]
        about = _(
            "One file with your games, lessons, levels and settings, for fiorito-tui restore."
        )
        how = _("Drop it on this page, or press Choose a file. It adds to what you have here.")
        return [
            _Row(_("Download a backup"), about, self._download),
            _Row(_("Upload a backup"), how, self.app.choose_a_file),
        ]

    def _leaving(self) -> list[_Row]:
        about = _("Your games, lessons, levels and settings on this host go for good.")
        rows = [_Row(_("Delete all that I have here"), about, self._erase)]
        if self._visitor.name:
            about = _("Your name leaves the tables. Your games stay yours.")
            label = _("Leave the club, where I am {name}").format(name=self._visitor.name)
            rows.insert(0, _Row(label, about, self._leave))
        return rows

    def draw(self) -> None:
        if self._code and not (self.message or self.list.highlighted):
            how = _("Type it on the other device, in this dialog, within {minutes} minutes.")
            code = Content.styled(self._code, "bold $accent")
            self._note.update(code + "\n" + how.format(minutes=codes.MINUTES))
        elif self._rows:
            self._note.update(Content(self.message or self._rows[self.list.highlighted or 0].about))

    async def start(self, row: int) -> None:
        await self._try(self._rows[row].do)

    async def _try(self, work: Callable[[], object]) -> None:
        try:
            await run(work)
        except FioritoError as error:
            self.message = str(error)
        self._look()

    def _show_code(self) -> None:
        self._code = self._visitor.offer_link()

    async def _ask_for_code(self) -> None:
        prompt = _(
            "Type the code from your other device. Whoever has that device will share all "
            "your games, so never type a code of someone else's."
        )
        dialog = SaveDialog(
            _("Link this device"), prompt, "", self._visitor.take_link, N_("Link it")
        )
        await self.app.open_screen(dialog, self._start_again)

    def _start_again(self, _answer: object) -> None:
        self.player.bookmark.close()
        self.app.exit(return_code=START_AGAIN)

    async def _ask(self, title: str, text: str, yes: str, do: Callable[[], object]) -> None:
        await self.app.open_screen(Question(title, text, yes), lambda _yes: self._try(do))

    async def _remove(self, device: Device) -> None:
        text = _("{kind} will begin again as a newcomer. All the games stay with you.")
        remove = partial(devices.remove, self._visitor.host, self._visitor.folder, device.name)
        await self._ask(
            _("Remove this device?"), text.format(kind=device.kind), N_("Remove"), remove
        )

    async def _leave(self) -> None:
        text = _("Your name leaves the tables. Your games stay yours.")
        await self._ask(_("Leave the club?"), text, N_("Leave"), self._visitor.leave)

    async def _erase(self) -> None:
        word = _("delete")

        def erase(typed: str) -> str:
            if typed.casefold() != word:
                raise FioritoError(_("That is not the word. Nothing was deleted."))
            devices.erase(self._visitor.host, self._visitor.folder)
            return typed

        prompt = _("Your games, lessons, levels and settings on this host go for good.")
        prompt += " " + _("To go on, type the word {word}.").format(word=word)
        dialog = SaveDialog(_("Delete all that I have here"), prompt, "", erase, N_("Delete"))
        await self.app.open_screen(dialog, self._start_again)

    async def _download(self) -> None:
        name = f"fiorito-backup-{daily.today()}.zip"

        def write(_progress: object) -> tuple[BinaryIO, int]:
            with files.naming(name):
                file = cast(BinaryIO, TemporaryFile())  # noqa: SIM115 (the download closes it)
                return file, writing.write_for_visitor(self.player.home, file)

        def deliver(written: tuple[BinaryIO, int] | FioritoError) -> None:
            if isinstance(written, FioritoError):
                self.message = str(written)
                return
            self.app.deliver_binary(written[0], save_filename=name, mime_type="application/zip")
            self.message = _("{name} is on its way to your downloads.").format(name=name)
            self.message += f" {writing.withheld_note()}" * bool(written[1])

        await self.app.open_screen(Waiting(_("Making your backup"), write), deliver)


def _named(kind: str, device: str) -> str:
    """A few letters of its digest tell two devices of one kind apart."""
    return f"{kind} ({device[:4]})"


def _by_ssh(command: str) -> str:
    return _("On your own machine, run: {command}").format(command=command)
