"""The `visit` command, which sshd runs for each visitor."""

import os
import sys

import click

from fiorito.cli import serve, streams
from fiorito.language import _
from fiorito.storage.home import Home
from fiorito.storage.host.folders import Host


@click.command(
    help=_("Run a visitor's game, as sshd's ForceCommand. Each SSH key has its own history."),
    params=[
        option
        for option in serve.command.params
        if option.name in ("max_visitors", "idle_minutes", "max_megabytes")
    ],
)
def command(max_visitors: int, idle_minutes: float, max_megabytes: int) -> None:
    asked = os.environ.get("SSH_ORIGINAL_COMMAND", "").strip()
    passes_backup = asked in ("backup", "restore") and not sys.stdout.isatty()
    if not passes_backup:
        streams.require_terminal()  # A connection that cannot play must end nobody's game.
    from fiorito.web import ssh

    host = Host(Home.of_player().needed_data().absolute())
    if not passes_backup:
        ssh.play(host, max_visitors, 60 * idle_minutes, max_megabytes)
    elif remark := ssh.pass_backup(host, asked, max_megabytes):
        streams.remark(remark)
