"""`dicebox sim run`: plays a scenario on a virtual clock."""

from pathlib import Path

import click

from dicebox_host.commands import FILE, config_option


@click.command()
@click.argument("file", type=FILE)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each event.")
@click.option("--seed", type=int, default=0, show_default=True, help="Seeds the dice that are not loaded.")
@config_option
def run(file: Path, as_json: bool, seed: int, config: Path | None) -> None:
    """Play a scenario against the firmware and print what happened.

    The exit status is 0, or 1 if an `expect` fails, or 2 if the file is wrong.
    """
    import json
    import sys

    from dicebox_host.errors import UserError
    from dicebox_host.monitor.words import event_line
    from dicebox_sim.board import VirtualBoard
    from dicebox_sim.scenario import reader
    from dicebox_sim.scenario.player import Player, Unmet
    from dicebox_sim.textfile import printable

    settings = None
    if config:
        from dicebox_host import settings_file

        settings = settings_file.load(config)
    board = VirtualBoard(settings, seed)
    steps = reader.read(file, settings)
    if not steps:
        click.echo(f"Warning: {printable(str(file))} has no steps.", err=True)
    spell = json.dumps if as_json else event_line
    board.listeners.append(lambda event: print(spell(event)))
    try:
        Player(board, steps).play()
    except Unmet as unmet:
        sys.stdout.flush()
        raise UserError(f"{file}, {unmet}") from None
