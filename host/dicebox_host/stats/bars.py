"""Draws the figures as bars for a terminal."""

import itertools
from collections import Counter
from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from dicebox_host.stats.fairness import LEAST_EXPECTED
from dicebox_host.stats.summary import Figures
from dicebox_sim.narration import GAME_TITLES
from dicebox_sim.textfile import printable

_WIDTH = 36
_MOST_BINS = 8
_VERDICTS = {
    "too-few": (f"too few rolls to judge (each face must be due {LEAST_EXPECTED} times)", "dim"),
    "fair": ("fair", "green"),
    "suspect": ("suspect, so gather more rolls", "yellow"),
    "unfair": ("unfair", "bold red"),
}

Row = tuple[str, float, str]  # a label, the bar's length, and what stands after it


def print_bars(figures: Figures, console: Console) -> None:
    block = "█" if console.encoding.startswith("utf") else "#"
    sections = list(_sections(figures))
    games = sum(game["played"] for game in figures["games"].values())
    console.print(Text(f"{_count(games, 'game')} in {_count(figures['logs'], 'log')}"))
    for heading, rows in sections:
        console.print()
        console.print(heading, soft_wrap=True)
        longest = max((length for _, length, _ in rows), default=0) or 1
        for label, length, after in rows:
            bar = block * max(round(_WIDTH * length / longest), length > 0)
            line = Text.assemble(f"  {printable(label, 14):>14} ", (f"{bar:{_WIDTH}}", "cyan"), f" {after}")
            console.print(line, soft_wrap=True)


def _sections(figures: Figures) -> Iterator[tuple[Text, list[Row]]]:
    for name, game in figures["games"].items():
        facts = f"{game['played']} played, {game['won']} won" + _range("; length", game["length"])
        wins = [(f"seat {seat}", count, _count(count, "win")) for seat, count in game["wins"].items()]
        yield _heading(printable(GAME_TITLES.get(name, name), 40), facts), list(wins)
    for name, die in figures["dice"].items():
        heading = _heading(f"The {name} die", f"{_count(die['rolls'], 'roll')}, ")
        heading.append(*_VERDICTS[die["verdict"]])
        yield (
            heading.append(_reason(die)),
            [
                (face, count["seen"], f"{count['seen']:>4}, expected {count['expected']:.1f}")
                for face, count in die["faces"].items()
            ],
        )
    bug = figures["bug"]
    if bug["share"] is not None:
        facts = f"on the board for {_clock(bug['seconds_up'])}, {bug['share']:.0%} of play"
        facts += _range(f"\n{_count(bug['visits']['count'], 'visit')}; length", bug["visits"])
        yield _heading("The bug", facts), _histogram(bug["visits"]["each_s"])
    if (races := figures["races"])["count"]:
        facts = _count(races["count"], "round") + _range("; from go to stop", races)
        yield _heading("Races", facts), _histogram(races["each_s"])


def _heading(name: str, facts: str) -> Text:
    return Text.assemble((name, "bold"), f": {facts}")


def _reason(die: Figures) -> str:
    if die["p"] is None:
        return ""
    if die["chi_square"] is None:
        return " (it showed a face that it doesn't have)"
    chance = f"{die['p']:.0%}" if die["p"] >= 0.01 else "under 1%"
    return f" (a fair die strays this far {chance} of the time)"


def _histogram(seconds: list[float]) -> list[Row]:
    if not seconds:
        return []
    steps = (step * 10**power for power in itertools.count() for step in (1, 2, 5))
    step = next(step for step in steps if max(seconds) // step - min(seconds) // step < _MOST_BINS)
    bins = Counter(int(each // step) for each in seconds)
    return [
        (f"{at * step} to {(at + 1) * step} s", bins[at], f"{bins[at]:>4}")
        for at in range(min(bins), max(bins) + 1)
    ]


def _range(lead: str, spans: Figures) -> str:
    if not spans["count"]:
        return ""
    spread = f" ({_clock(spans['shortest_s'])} to {_clock(spans['longest_s'])})" * (spans["count"] > 1)
    return f"{lead} {_clock(spans['median_s'])}{spread}"


def _clock(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds < 120 else f"{seconds / 60:.1f} min"


def _count(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
