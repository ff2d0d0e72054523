"""`dicebox sim`: the virtual box in a browser, and the simulator's other commands."""

import importlib
from pathlib import Path

import click

SUBCOMMANDS = ("run", "play", "serve")


class Simulator(click.Group):
    """Takes the subcommand NAME from `commands/sim_NAME.py`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = getattr(
            importlib.import_module(f"dicebox_host.commands.sim_{cmd_name}"), cmd_name
        )
        return command


@click.group(cls=Simulator, invoke_without_command=True, short_help="Play in a browser, with no board.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="The port to serve the page on.  [default: any free one]",
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option(
    "--config",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="A settings file for the box.",
)
@click.option("--board", metavar="FILE", help="A board file for either game, to play on in place of ours.")
@click.option(
    "--seed", type=int, metavar="N", help="Seeds the dice, the bots and the bug.  [default: random]"
)
@click.pass_context
def sim(
    ctx: click.Context, port: int, no_browser: bool, config: Path | None, board: str | None, seed: int | None
) -> None:
    """Play in a browser: the box's own firmware, beside a table with both games.

    Prints the page's address and serves it, to this computer only, until Ctrl-C.
    """
    if ctx.invoked_subcommand:
        for name in ctx.params:
            if ctx.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
                flag = "--" + name.replace("_", "-")
                raise click.UsageError(
                    f"{flag} before `{ctx.invoked_subcommand}` is the page's option. "
                    f"See: dicebox sim {ctx.invoked_subcommand} --help"
                )
        return
    from dicebox_host.web.simulator import serve_simulator

    serve_simulator(port, not no_browser, config, board, seed)
