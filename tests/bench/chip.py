"""Measures the firmware on the emulated RP2040: `python -m tests.bench.chip [EDGES]`.

Times are emulated, so they don't depend on this machine. The exit status is 1 if a goal is missed.
"""

import math
import statistics
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count

from tests.emulator import trials

CONFIRM_MS = 4
BATCH = 50


def p99(values):
    return sorted(values)[math.ceil(0.99 * len(values)) - 1]


def spread(values):
    median = statistics.median(values)
    return f"median {median:.2f}, p99 {p99(values):.2f}, worst {max(values):.2f} ms of {len(values)}"


def measure(edges):
    batches = [min(BATCH, edges - done) for done in range(0, edges, BATCH)]
    with ThreadPoolExecutor(cpu_count()) as pool:  # the work is in each emulator's own process
        runs = [
            pool.submit(trial, size, seed)
            for trial in (trials.freezes, trials.stops)
            for seed, size in enumerate(batches)
        ]
        others = [
            pool.submit(*job)
            for job in ((trials.edges_in_a_stall, 300, 0), (trials.power_on,), (trials.free_heap, 10))
        ]
    results = defaultdict(list)
    for run in runs:
        for name, values in run.result().items():
            results[name] += values
    return results, *(other.result() for other in others)


def figures(results, stall, power_on, heap):
    """Each as its name, what was measured, and whether that meets the goal."""
    freeze, rival, roll, right = (results[name] for name in ("freeze", "picozero", "roll", "judged right"))
    reaction, frames = p99(freeze) - CONFIRM_MS, results["frames in a second"]
    sent, got = stall
    kept = [lows for _, lows in sent] == [lows for _, lows in got]
    errors = [
        (told - got[0][0]) - (true - sent[0][0]) for (true, _), (told, _) in zip(sent, got, strict=False)
    ]
    return [
        ("Outer beam cut to buzzer", spread(freeze), p99(freeze) <= 6),
        (
            "picozero's Button, same run",
            f"{spread(rival)}; our reaction is {reaction / p99(rival):.0%} of its p99",
            reaction <= p99(rival) / 4,
        ),
        ("Last chef to stop buzzer", spread(results["stop"]), p99(results["stop"]) <= 2),
        ("ROLL to sound or light", spread(roll), statistics.median(roll) <= 5 and p99(roll) <= 25),
        ("GOT IT 0.2 ms from stop", f"{sum(right)} of {len(right)} judged right", all(right)),
        (
            "Edges in a 400 ms stall",
            f"{len(got)} of {len(sent)}, times within {max(errors) - min(errors):.2f} ms",
            kept,
        ),
        (
            "Frames a second",
            f"mean {statistics.mean(frames):.1f}, worst {min(frames)}, "
            f"over {len(frames)} s with {len(results['erases'])} erases",
            min(frames) >= 30,
        ),
        ("Power on to playable", f"{power_on:.0f} ms", power_on <= 1500),
        (
            "Free heap in ten games",
            f"{min(heap)} to {max(heap)} bytes",
            min(heap) >= 80 * 1024 and heap[-1] >= heap[1] - 1024,
        ),
    ]


if __name__ == "__main__":
    rows = figures(*measure(int(sys.argv[1]) if sys.argv[1:] else 300))
    for name, measured, met in rows:
        print(f"{'met   ' if met else 'MISSED'} {name}: {measured}")
    sys.exit(0 if all(met for _, _, met in rows) else 1)
