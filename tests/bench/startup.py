"""Times `dicebox --help` against the start-up of Python with click: `python -m tests.bench.startup`."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

RUNS = 20
GOAL = 3


def seconds(*command):
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


if __name__ == "__main__":
    dicebox = Path(sys.executable).with_name("dicebox")
    pairs = [(seconds(dicebox, "--help"), seconds(sys.executable, "-c", "import click")) for _ in range(RUNS)]
    ours, bare = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"dicebox --help: {ours * 1000:.0f} ms, {ours / bare:.1f} times Python with click (goal {GOAL})")
    sys.exit(ours / bare > GOAL)
