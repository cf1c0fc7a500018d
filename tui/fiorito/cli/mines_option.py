import click

from fiorito.language import _

mines_option = click.option(
    "--mines",
    type=click.IntRange(min=0),
    metavar="N",
    help=_("The position's total, flags included."),
)
