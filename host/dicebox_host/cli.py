"""The `dicebox` command: finds each subcommand, and turns a user's mistake into one message."""

import importlib
from typing import Any

import click

from dicebox import __version__
from dicebox_host.errors import UserError
from dicebox_sim.textfile import FileError, printable

COMMANDS = ("sim", "flash", "monitor", "replay", "stats", "config", "doctor", "run")


class Dicebox(click.Group):
    """Takes the command NAME from `commands/NAME.py`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(
            importlib.import_module(f"dicebox_host.commands.{cmd_name}"), cmd_name
        )
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (UserError, FileError) as error:
            click.echo(f"Error: {printable(str(error))}", err=True)
            ctx.exit(2 if isinstance(error, FileError) else 1)


@click.group(cls=Dicebox, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="dicebox")
def main() -> None:
    """The dice box for Kakerlaloop and Kakerlakak. No board yet? Try: dicebox sim"""
