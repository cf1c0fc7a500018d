"""The `serve` command, whose limits on visitors `visit` shares."""

import asyncio

import click

from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage.home import Home
from fiorito.storage.host.folders import Host

MEGABYTES_EACH = 4000
"""This is many times what twenty years of daily play take: see tests/benchmarks/allowance.py."""


@click.command(help=_("Serve the game to browsers, each with its own history."))
@click.option("--host", default="127.0.0.1", metavar="H", help=_("Only this machine, if left out."))
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, metavar="P", help=_("8000, if left out.")
)
@click.option("--url", metavar="U", help=_("The public address, behind a reverse proxy."))
@click.option(
    "--max-visitors",
    type=click.IntRange(1),
    default=50,
    metavar="N",
    help=_("How many may play at once: 50."),
)
@click.option(
    "--idle-minutes",
    type=click.FloatRange(0, 10_000, min_open=True),
    default=15,
    metavar="M",
    help=_("When an idle game is closed: 15."),
)
@click.option(
    "--max-megabytes",
    type=click.IntRange(1),
    default=MEGABYTES_EACH,
    metavar="MB",
    help=_("The room for each visitor's history: {number}.").format(number=MEGABYTES_EACH),
)
def command(
    host: str,
    port: int,
    url: str | None,
    max_visitors: int,
    idle_minutes: float,
    max_megabytes: int,
) -> None:
    try:
        from fiorito.web.address import Address
        from fiorito.web.server import GameServer
    except ModuleNotFoundError:
        raise FioritoError(
            _("Serving needs the web extra: pip install 'fiorito-tui[web]'")
        ) from None
    files = Host(Home.of_player().needed_data().absolute())
    address = Address.of(host or "127.0.0.1", port, url)
    asyncio.run(GameServer(address, files, max_visitors, 60 * idle_minutes, max_megabytes).serve())
