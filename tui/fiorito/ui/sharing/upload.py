"""What becomes of a file that a browser has sent: a backup, many replays, or one thing to open."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from io import SEEK_END
from pathlib import PurePosixPath
from typing import IO

from fiorito.formats import archives, recognise, unread
from fiorito.formats.content import Content
from fiorito.formats.grids.legend import Marks
from fiorito.formats.grids.reading import UnclearMarks
from fiorito.game.errors import FioritoError
from fiorito.language import N_, _
from fiorito.storage import files, imports, replay_files
from fiorito.storage.backups import restoring
from fiorito.storage.database import Database
from fiorito.storage.history import History
from fiorito.storage.home import Home
from fiorito.ui.parts.base_app import BaseApp, Then, run
from fiorito.ui.parts.dialog import Question
from fiorito.ui.parts.waiting import Progress, Waiting
from fiorito.ui.sharing.marks import MOST_MARKS, MarksDialog

_MOST_NAMED = 3


async def take(app: BaseApp, name: str, file: IO[bytes], loaded: Then) -> None:
    player = app.controller.player
    file.seek(0)
    head = file.read(300)
    try:
        with files.naming(name):
            if unread.is_backup(head):
                text = _("{name} is a backup. Its games, lessons and levels will join yours.")
                await _add(app, text.format(name=name), partial(_restore, player.home, name, file))
            elif archives.recognises(file):
                unread.refuse_known(head)
                text = _("The replays in {name} will join your history.").format(name=name)
                await _add(app, text, partial(_import, player.home, name, file))
            else:
                with file:
                    data = files.read_brought(file)
                await _open(app, data, PurePosixPath(name).suffix.lower(), loaded)
    except FioritoError as error:
        player.remarks.append(str(error)[-300:])


async def _open(app: BaseApp, data: bytes, extension: str, loaded: Then) -> None:
    def read(marks: Marks) -> Content:
        return recognise.first_of(files.items_in(data, extension, marks), in_a_file=False)

    try:
        await run(loaded, read({}))
    except UnclearMarks as unclear:
        if len(unclear.marks) > MOST_MARKS:
            raise
        await app.open_screen(MarksDialog(unclear, read), loaded)


async def _add(app: BaseApp, text: str, work: Callable[[Progress], str]) -> None:
    player, title = app.controller.player, _("Add to your games?")
    if not player.home.data:
        raise FioritoError(_("You are a guest here, so nothing is saved."))

    def tell(summary: str | FioritoError) -> None:
        player.history.database.writes += 1  # Another connection wrote them.
        player.remarks.append(str(summary))

    waiting = Waiting(_("Importing"), work)
    await app.open_screen(
        Question(title, text, N_("Add")), lambda _y: app.open_screen(waiting, tell)
    )


def _restore(home: Home, name: str, file: IO[bytes], progress: Progress) -> str:
    with file, files.naming(name):
        return restoring.restore(home, file, progress).sentence()


def _import(home: Home, name: str, file: IO[bytes], progress: Progress) -> str:
    counts, size, reason = Counter[str](), file.seek(0, SEEK_END), ""
    with file, closing(Database.for_adding(home.needed_data(), home.most_megabytes)) as database:
        history = History(database)
        for found in replay_files.inside(name, file, size):
            if isinstance(found.replay, str):
                reason += f"\n{found.name}: {found.replay}"[-200:] * (
                    counts["refused"] < _MOST_NAMED
                )
            counts[imports.outcome(history, found.replay)] += 1
            progress(found.done / size)
    return imports.summary(counts) + reason
