"""The `dicebox` command: finds each subcommand, and turns a user's mistake into one message."""

from typing import Any

import click

from dicebox import __version__
from dicebox_host.commands import Commands
from dicebox_host.errors import UserError
from dicebox_sim.textfile import FileError, printable

COMMANDS = ("sim", "flash", "monitor", "replay", "stats", "config", "doctor", "run")


class Dicebox(Commands):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (UserError, FileError) as error:
            click.echo(f"Error: {printable(str(error))}", err=True)
            ctx.exit(2 if isinstance(error, FileError) else 1)


@click.group(cls=Dicebox, names=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="dicebox")
def main() -> None:
    """The dice box for Kakerlaloop and Kakerlakak. No board yet? Try: dicebox sim"""
