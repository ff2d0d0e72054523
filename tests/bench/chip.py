"""Measures the firmware on the emulated RP2040, and prints the tables of docs/performance.md.

    python -m tests.bench.chip [PART...] [--long] [--samples N] [--jobs N] [--keep FOLDER]

Times are emulated, so they don't depend on this machine. The exit status is 1 if a goal is missed.
"""

import functools
import hashlib
import json
import math
import os
import statistics
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from tests.bench.figures import p99
from tests.emulator import parts, trials
from tests.emulator.installed import present_firmware

BATCH = 20  # samples from one start of the chip
HARD_CASES = {"one-beam": "`beams = 1`", "beetle": "a beetle in the inner beam", "30-hours": "after 30 hours"}

# Each timed part: its name in the table, its samples in the long run, and the options of its trials.
TIMED = {
    "starter": ("Starter", 100, {"build": "starter"}),
    "hand-wired": ("Hand-wired", 300, {}),
    "starter-half-speed": ("Starter, half speed", 100, {"build": "starter", "speed": 0.5}),
    "half-speed": ("Hand-wired, half speed", 100, {"speed": 0.5}),
} | {case: (f"Hand-wired, {words}", 100, {"case": case}) for case, words in HARD_CASES.items()}
PARTS = ("heap", *TIMED, "stall", "power-on", "garbage")
USUAL_PARTS = ("starter", "heap", "stall", "power-on")  # the longest first, so that the cores finish together
USUAL_SAMPLES = 20


# Measuring. A job is a function of no arguments, which gives lists of values by name.


def jobs_of(part, samples, builds):
    if part in TIMED:
        _, most, options = TIMED[part]
        count = samples or most
        return [
            functools.partial(trial, min(BATCH, count - done), done, **options)
            for trial in ((trials.freezes,) if part in HARD_CASES else (trials.stops, trials.freezes))
            for done in range(0, count, BATCH)
        ]
    if part == "stall":
        return [lambda: {"errors": trials.edges_in_a_stall(300, 0)}]
    repeats = min(samples or 10, 10)
    figures = {
        "power-on": lambda build: [trials.power_on(build, speed) for speed in (1, 0.5)],
        "heap": lambda build: trials.free_heap(repeats, build),
        "garbage": lambda build: [trials.garbage(repeats, build)],
    }[part]
    return [lambda build=build: {build: figures(build)} for build in builds]


def kept(job, name, folder):
    """Runs a job, unless the folder holds its result for this firmware, image and code of the trials."""
    if not folder:
        return job()
    code = [path.read_bytes() for path in (parts.image(), Path(__file__), Path(trials.__file__))]
    path = (
        folder / f"{name}-{hashlib.sha256(repr((present_firmware(), code)).encode()).hexdigest()[:12]}.json"
    )
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(job()))
    return json.loads(path.read_text())


def measure(chosen, samples, builds, workers, folder):
    present_firmware()
    with ThreadPoolExecutor(workers) as pool:  # the work is in each emulator's own process
        runs = [
            (part, pool.submit(kept, job, f"{part}-{samples or 'all'}-{number}", folder))
            for part in chosen
            for number, job in enumerate(jobs_of(part, samples, builds))
        ]
        results = defaultdict(lambda: defaultdict(list))
        for done, (part, run) in enumerate(runs, 1):
            for name, values in run.result().items():
                results[part][name] += values
            click.echo(f"{done} of {len(runs)}: {part}", err=True)
    return results


# Reporting. A row is its cells, the last of which is the goal, and whether that is met.


def delay_rows(part, results):
    title, _, options = TIMED[part]

    def row(name, values, median=math.inf, most=math.inf):
        figures = statistics.median(values), p99(values), max(values)
        limits = [
            f"{what} ≤ {limit}" for what, limit in (("median", median), ("p99", most)) if limit < math.inf
        ]
        goal = "" if "speed" in options else ", ".join(limits)
        cells = [title, name, f"{len(values):,}", *(f"{figure:.2f}" for figure in figures), goal]
        return cells, not goal or (figures[0] <= median and figures[1] <= most)

    freeze, rival = results["freeze"], results["picozero"]
    if part in HARD_CASES:
        return [row("Freeze", freeze, most=2)]
    cells, _ = row("picozero", rival)
    ahead = statistics.median(freeze) < statistics.median(rival) and p99(freeze) < p99(rival)
    return [
        row("Freeze", freeze, 0.2, 0.4),
        ([*cells[:-1], "" if "speed" in options else "freeze is below both"], ahead or "speed" in options),
        row("Stop", results["stop"], 0.2, 0.4),
        row("ROLL", results["roll"], 1.5, 5),
    ]


def other_rows(part, results):
    if part in HARD_CASES:
        return
    if part in TIMED:
        title, _, options = TIMED[part]
        right, frames, slowed = results["judged right"], results["frames in a second"], "speed" in options
        yield [f"{title}: photo finishes", f"{sum(right)} of {len(right)} right", "all"], all(right)
        measured = (
            f"mean {statistics.mean(frames):.1f}, worst {min(frames)}, in {len(frames):,} s with "
            f"{len(results['erases'])} erases; awake {statistics.mean(results['awake']):.0%}"
        )
        yield [f"{title}: frames a second", measured, "" if slowed else "≥ 30"], slowed or min(frames) >= 30
        if lost := sum(results["messages lost"]):
            yield [f"{title}: gaps in the laptop's messages", str(lost), "" if slowed else "none"], slowed
    elif part == "stall":
        errors = results["errors"]
        measured = f"{len(errors)} of 300 kept, within {max(errors):.2f} ms"
        yield ["Edges in a stall of 400 ms", measured, "all"], len(errors) == 300
    else:
        yield from (build_row(part, build, results) for build in results)


def build_row(part, build, results):
    title, values = TIMED[build][0], results[build]
    if part == "power-on":
        measured = f"{values[0] / 1000:.2f} s; at half speed {values[1] / 1000:.2f} s"
        return [f"{title}: power on to playable", measured, "≤ 1.5 s"], values[0] <= 1500
    if part == "heap":
        met = min(values) >= 40 * 1024 and values[-1] >= max(values) - 2048
        measured = f"{min(values):,} to {max(values):,} bytes in {len(values)} games"
        return [f"{title}: free heap", measured, "≥ 40 KB, flat"], met
    return [f"{title}: garbage", f"{values[0]:,.0f} bytes a second", ""], True


def print_table(headings, rows):
    if rows:
        lines = [[*cells[:-1], cells[-1] + ("" if met else " (**missed**)")] for cells, met in rows]
        click.echo(
            "".join(f"| {' | '.join(line)} |\n" for line in [headings, ["---"] * len(headings), *lines])
        )


@click.command(help=f"Measures the firmware on the emulated RP2040. The parts are {', '.join(PARTS)}.")
@click.argument("chosen", metavar="[PART]...", nargs=-1, type=click.Choice(PARTS))
@click.option("--long", is_flag=True, help="Every part and both builds, which takes over an hour.")
@click.option(
    "--samples", type=click.IntRange(1), help="Of each delay.  [default: 20; with --long 100 or 300]"
)
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count(), help="Emulators at a time.")
@click.option("--keep", type=click.Path(path_type=Path), help="A folder of results, to go on from later.")
def main(chosen, long, samples, jobs, keep):
    chosen = chosen or (PARTS if long else USUAL_PARTS)
    builds = ("starter", "hand-wired") if long else ("starter",)
    results = measure(chosen, samples or (None if long else USUAL_SAMPLES), builds, jobs, keep)
    delays = [row for part in chosen if part in TIMED for row in delay_rows(part, results[part])]
    others = [row for part in chosen for row in other_rows(part, results[part])]
    print_table(["Box", "Delay, in ms", "Samples", "Median", "p99", "Worst", "Goal"], delays)
    print_table(["Figure", "Measured", "Goal"], others)
    raise SystemExit(0 if all(met for _, met in delays + others) else 1)


if __name__ == "__main__":
    main()
