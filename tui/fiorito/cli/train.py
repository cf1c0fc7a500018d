"""The `train` command opens the trainer, or prints the player's progress."""

from contextlib import closing

import click

from fiorito import wording
from fiorito.cli import json_output, streams
from fiorito.cli.deal_options import json_option
from fiorito.controller import startup
from fiorito.controller.player import Player
from fiorito.controller.training.practice import SkillProgress, skill_progress
from fiorito.game.errors import FioritoError
from fiorito.game.skill import Skill
from fiorito.language import _
from fiorito.storage.database import Database
from fiorito.storage.home import Home
from fiorito.storage.progress import Progress


@click.command(
    help=_("Open the trainer, or the drills of one skill."),
    epilog=_("SKILL is one of: {names}.").format(names=", ".join(Skill)),
)
@click.argument(
    "skill", metavar="[SKILL]", type=click.Choice(list(map(str, Skill))), required=False
)
@click.option("--progress", is_flag=True, help=_("Print how each skill is going."))
@json_option
def command(skill: str | None, progress: bool, as_json: bool) -> None:
    if progress and skill:
        raise FioritoError(_("--progress lists every skill, so it takes no SKILL."))
    if as_json and not progress:
        raise FioritoError(_("--json goes with --progress."))
    if not progress:
        _open_trainer(Skill(skill) if skill else None)
        return
    with closing(Database.for_reading(Home.of_player().needed_data())) as database:
        skills = skill_progress(Progress(database))
    if as_json:
        for one in skills:
            json_output.emit(_as_json(one))
    else:
        headings = [_("Skill"), _("Tried"), _("Solved"), _("Median time"), _("Due")]
        for name, *figures in [headings, *map(_as_cells, skills)]:
            print(name.ljust(max(map(len, Skill))), *(text.rjust(13) for text in figures))


def _as_json(one: SkillProgress) -> json_output.JsonObject:
    return {
        "skill": one.skill,
        "tried": one.tried,
        "solved": one.solved,
        "median_ms": one.median_ms,
        "due": one.due and one.due.isoformat(),
    }


def _as_cells(one: SkillProgress) -> list[str]:
    time = "-" if one.median_ms is None else wording.exact_time(one.median_ms)
    return [one.skill, str(one.tried), str(one.solved), time, str(one.due or "-")]


def _open_trainer(skill: Skill | None) -> None:
    from fiorito.ui.terminal import capabilities, themes

    streams.require_terminal()
    player = Player(Home.of_player(), ascii=not capabilities.speaks_utf8())
    player.remarks.append(player.home.trouble)
    first, theme = startup.unopened_or_usual(player), themes.starting(player, None)

    from fiorito.ui.launch import launch

    launch(player, first, theme, opens=skill or "trainer")
