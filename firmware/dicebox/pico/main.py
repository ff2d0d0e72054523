"""The firmware's entry point, which the launcher calls."""

import gc
import os
import sys
import time

import machine

from dicebox.clock import SECOND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

HEALTHY_AFTER = 10 * SECOND


def _last_crash(name: str) -> str | None:
    try:
        with open(name, "rb") as file:
            return "".join(chr(byte) if byte < 127 else "?" for byte in file.read(1500)).replace("\r", "")
    except OSError:
        return None


def run(feed_watchdog: "Callable[[], None]", healthy: "Callable[[], None]", crash_file: str) -> None:
    """Plays until an exception ends it. The launcher never changes, so neither may these arguments."""
    # Importing leaves much garbage. Collected as it comes, it doesn't cut the heap into small pieces.
    gc.threshold(40_000)
    from dicebox.pico.board import Pico
    from dicebox.pico.files import DATA, Files
    from dicebox.pico.loop import Loop
    from dicebox.program import Program

    gc.threshold(-1)
    identity = {
        "board": machine.unique_id().hex(),
        "machine": sys.implementation._machine,
        "micropython": ".".join(str(part) for part in sys.implementation.version[:3]),
        "crash": _last_crash(crash_file),
    }
    program = Program(Files(DATA), os.urandom(32) + str(time.ticks_us()).encode(), identity)
    board = Pico(feed_watchdog)
    try:
        loop, clock = Loop(program, board), program.box.clock
        program.power_on(board.edges.first_lows)
        while clock.now < HEALTHY_AFTER:
            loop.step()
        healthy()
        while True:
            loop.step()
    finally:
        board.close()
