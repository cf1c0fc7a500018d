"""The `visit` command, which sshd runs for each visitor."""

import click

from fiorito.cli import serve, streams
from fiorito.language import _
from fiorito.storage.home import Home


@click.command(
    help=_("Run a visitor's game, as sshd's ForceCommand. Each SSH key has its own history."),
    params=[
        option
        for option in serve.command.params
        if option.name in ("max_visitors", "idle_minutes", "max_megabytes")
    ],
)
def command(max_visitors: int, idle_minutes: float, max_megabytes: int) -> None:
    # Before anything else, so that a connection which cannot play ends nobody's game.
    streams.require_terminal()

    from fiorito.web import ssh

    data = Home.of_player().needed_data()
    ssh.play(data.absolute() / "visitors", max_visitors, 60 * idle_minutes, max_megabytes)
