"""Shows a run of games: a progress bar, and then a line a game or a summary with bars."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import asdict

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text

from dicebox_host.batch.games import LONGEST_HOURS, Match, Result, play_all
from dicebox_host.batch.tally import Tally, share_margin
from dicebox_host.errors import UserError

_BAR = 30
_BANDS = 12
_ORDER = ("first", "second", "third", "fourth")


def play_and_report(match: Match, seeds: range, cores: int, as_json: bool) -> None:
    tally = Tally(list(match.players))
    with closing(play_all(match, seeds, cores)) as results, _progress(as_json) as progress:
        for result in _all_won(progress.track(results, len(seeds), description="Playing")):
            tally.add(result)
            if as_json:
                print(json.dumps(asdict(result)), flush=True)
    if not as_json:
        _summarise(Console(markup=False, highlight=False), match, seeds, tally)


def _progress(as_json: bool) -> Progress:
    """Lines of JSON on the same screen would tear the bar, and are progress enough."""
    console = Console(stderr=True)
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal or (as_json and sys.stdout.isatty()),
    )


def _all_won(results: Iterable[Result]) -> Iterator[Result]:
    for result in results:
        if result.winner is None:
            raise UserError(
                f"Nobody had won the game with seed {result.seed} after {LONGEST_HOURS} hours of play. "
                "Check that the dice, their tumbling times and the board leave a way to win."
            )
        yield result


def _summarise(console: Console, match: Match, seeds: range, tally: Tally) -> None:
    games = tally.games
    options = "".join(f", {name} {value}" for name, value in match.options.items())
    played = f"1 game, seed {seeds[0]}" if games == 1 else f"{games:,} games, seeds {seeds[0]} to {seeds[-1]}"
    console.print(f"{match.game}, {len(match.players)} bots{options}: {played}", style="bold")

    margin = "" if tally.length_margin is None else f" ± {_minutes(tally.length_margin)}"
    freezes = f" and {tally.freezes / games:.1f} freezes" if tally.freezes else ""
    console.print(
        f"On average {_minutes(tally.mean_length)}{margin} minutes, {tally.rolls / games:.1f} rolls{freezes}."
    )

    bands = tally.length_bands(_BANDS)
    tallest = max(count for _, _, count in bands)
    lengths = [
        (f"{_minutes(low)} to {_minutes(high)}", count / tallest, f"{count:6,}") for low, high, count in bands
    ]
    _chart(console, "Games by length, in minutes", lengths)

    by_seat = {f"seat {seat}, {player}": tally.by_seat[seat] for seat, player in match.players.items()}
    by_order = {_ORDER[place]: tally.by_order[place] for place in range(len(match.players))}
    for title, wins in (("Wins by seat", by_seat), ("Wins by starting order", by_order)):
        _chart(console, title, [(label, won / games, _share(won, games)) for label, won in wins.items()])

    console.print("\nMargins are for 95% confidence. Times are the bots', not measured on people.")
    if tally.wrong_freezes:
        console.print(
            f"The box had the bug's place wrong {tally.wrong_freezes:,} times, until a tap on MENU."
        )
    if tally.wrong_winners:
        console.print(f"The box's winner was not the table's in {tally.wrong_winners:,} games.", style="red")


def _chart(console: Console, title: str, rows: list[tuple[str, float, str]]) -> None:
    block = "#" if console.options.ascii_only else "█"
    console.print(f"\n{title}", style="bold")
    for label, share, figure in rows:
        bar = block * max(round(share * _BAR), share > 0)
        console.print(Text.assemble(f"  {label:<16} ", (f"{bar:<{_BAR}}", "green"), f" {figure}"))


def _share(wins: int, games: int) -> str:
    return f"{wins / games:6.1%} ± {100 * share_margin(wins, games):4.1f}"


def _minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
