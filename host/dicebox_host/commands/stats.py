"""`dicebox stats`: sums up logs."""

from pathlib import Path

import click

from dicebox_host.commands import FILE


@click.command(short_help="Sum up logs: wins, lengths, and whether the dice are fair.")
@click.argument("logs", nargs=-1, metavar="[LOG]...", type=FILE)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
def stats(logs: tuple[Path, ...], as_json: bool) -> None:
    """Sum up logs: games, wins and length; each die against its odds; the bug's visits; the races.

    A LOG may be a folder of logs. With none, it takes all that `dicebox monitor` has recorded in your data
    folder. The exit status is 2 if a file is wrong.
    """
    import json

    from rich.console import Console

    from dicebox_host.logs import reader
    from dicebox_host.stats.bars import print_bars
    from dicebox_host.stats.summary import find_logs, summary
    from dicebox_host.stats.tally import Tally
    from dicebox_sim.textfile import printable

    tally = Tally()
    for path in find_logs(logs):
        log = reader.read(path)
        tally.add(log)
        for remark in log.remarks():
            click.echo(printable(remark), err=True)
    if as_json:
        click.echo(json.dumps(summary(tally)))
    else:
        print_bars(summary(tally), Console(highlight=False))
